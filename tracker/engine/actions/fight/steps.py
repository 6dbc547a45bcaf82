"""Starting a fight, and passing the turn."""

from typing import Annotated

from pydantic import Field

from tracker.engine.actions.fight.adding import AddFoes, add_foes
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Flag, Ref, Refs
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Character
from tracker.engine.model.fight import Fight, Initiative
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.captions import prompt_line
from tracker.engine.simulation.clock import turns
from tracker.engine.simulation.fight.cues import round_end
from tracker.engine.simulation.fight.order import combatants, is_down, update_fight
from tracker.engine.simulation.play import perform
from tracker.engine.simulation.rests import ByName
from tracker.engine.simulation.skips import note_skip, recall_skip, run_skip
from tracker.engine.simulation.work import wake

NO_FIGHT = "There is no fight under way."


class Start(Inputs):
    who: Refs | None = None
    initiative: ByName[Initiative | None] = {}
    ties: Refs | None = None
    """Where initiatives are equal, these act in the order given, and before the others."""
    foes: Annotated[tuple[AddFoes, ...], Field(max_length=MAX_COUNT)] = ()
    """Each holds the inputs of a `foes` step."""
    wakes: Flag = True
    exertion: Flag = False
    """Also apply `System.exertion` to those of the party who join."""


class Turn(Inputs):
    who: Ref


class Down(Inputs):
    who: Ref
    down: Flag = True


def under_way(state: WorkingCampaign) -> Fight:
    if state.fight is None:
        raise Refusal(NO_FIGHT)
    return state.fight


def without_a_fight(state: WorkingCampaign, sheet: Character | None) -> str:
    return "" if state.fight else NO_FIGHT


def at_hand(state: WorkingCampaign) -> list[Character]:
    """Who takes part unless the GM says otherwise."""
    if state.fight:
        return combatants(state)
    return [sheet for sheet in state.party.values() if sheet.presence == "present" and not sheet.dead]


def start(state: WorkingCampaign, step: Start) -> None:
    """During a fight, it brings others in and changes the order."""
    before = state.fight
    named = state.characters(step.who) if step.who else state.recorded_group("combatants", at_hand(state))
    if not named:
        raise Refusal("Nobody is here to take part.", "who")
    fight, order = before or Fight(), [(sheet.id, sheet.initiative) for sheet in combatants(state)]
    joining = [sheet for sheet in named if sheet.id not in fight.members]
    for sheet in joining:
        state.put(sheet.replace(presence="present"))
    state.change(fight=fight.replace(members=(*fight.members, *sorted(sheet.id for sheet in joining))))
    if before is None:
        state.log("A fight begins.")
    elif joining:
        names = listed(sheet.name for sheet in joining)
        state.log(f"{names} {'join' if joining[1:] else 'joins'} the fight.", about=joining)
    _add_foes(state, step)
    _set_initiative(state, step)
    _settle_ties(state, step)
    if [(sheet.id, sheet.initiative) for sheet in combatants(state)] == order:
        raise Refusal(
            "A fight is under way. Bring somebody into it, or change an initiative.", cause="missing"
        )
    _log_the_order(state)
    for sheet in joining if step.wakes else ():
        wake(state, sheet.id)
    if step.exertion:
        _exert(state, [sheet.id for sheet in joining if not sheet.foe])


def _add_foes(state: WorkingCampaign, step: Start) -> None:
    known = set(state.party)
    for row, foes in enumerate(step.foes):
        try:
            add_foes(state, foes)
        except Refusal as refusal:
            refusal.field = ("foes", row, *refusal.field)
            raise
    here = (
        sheet.id for sheet in state.party.values() if sheet.id not in known and sheet.presence == "present"
    )
    update_fight(state, members=(*under_way(state).members, *here))


def _set_initiative(state: WorkingCampaign, step: Start) -> None:
    members = set(under_way(state).members)
    for ref, initiative in step.initiative.items():
        sheet = state.anyone(ref, ("initiative", ref))
        if sheet.id not in members:
            raise Refusal(f"{sheet.name} has an initiative, but is not in the fight.", ("initiative", ref))
        if initiative != sheet.initiative:
            state.put(sheet.replace(initiative=initiative))
            update_fight(state, ties=tuple(person for person in under_way(state).ties if person != sheet.id))


def _settle_ties(state: WorkingCampaign, step: Start) -> None:
    fight, named = under_way(state), [state.anyone(ref, "ties") for ref in step.ties or ()]
    for sheet in named:
        if sheet.id not in fight.members:
            raise Refusal(f"{sheet.name} is not in the fight.", "ties")
    update_fight(state, ties=tuple(dict.fromkeys((*(sheet.id for sheet in named), *fight.ties))))


def _log_the_order(state: WorkingCampaign) -> None:
    order = combatants(state)
    if order[0].initiative is not None:
        state.log(
            f"Turn order: {listed((sheet.name for sheet in order), most=20)}.", about=order, private=True
        )


def _exert(state: WorkingCampaign, people: list[str]) -> None:
    if state.system.clock.exertion is None:
        raise Refusal(f"{state.system.info.title} has no rule for exertion.", "exertion")
    if people:
        perform(state, {**state.system.clock.exertion.step, "who": people})


def set_down(state: WorkingCampaign, step: Down) -> None:
    """Store the GM's ruling only if it differs from what the rules say."""
    under_way(state)
    sheet = state.character(step.who).replace(down=None)
    state.put(sheet if is_down(state, sheet) == step.down else sheet.replace(down=step.down))
    state.log(f"{sheet.name} is {'down' if step.down else 'up again'}.", about=[sheet])


def give_turn(state: WorkingCampaign, step: Turn) -> None:
    """Somebody who has had their turn may be given another, but its start and end do not happen again."""
    fight, sheet = under_way(state), state.character(step.who)
    if sheet.id not in fight.members:
        raise Refusal(f"{sheet.name} is not in the fight.", "who")
    if sheet.id != fight.turn:
        turns(state).end()
        turns(state).begin(sheet.id)
        turns(state).reveal(sheet.id)


def next_turn(state: WorkingCampaign, step: Inputs) -> None:
    fight = under_way(state)
    unanswered, earlier = list(state.prompts), recall_skip(state)
    # In a replay, a round ends on the same step as before, so that later steps keep their game time.
    kept = earlier if earlier and earlier.is_unchanged(state) else None
    ends_round = kept is not None and kept.heading > kept.start
    passed = turns(state).pass_on()
    while passed and ends_round:
        passed = turns(state).pass_on()
    if passed or (kept and not ends_round):
        note_skip(state, state.now, state.now)
        return
    if unanswered and state.prompts:
        raise Refusal(f"The clock waits for your answer. {prompt_line(state, state.prompts[0])}")
    run_skip(state, kept.heading if kept else round_end(state), earlier)
    if (reached := under_way(state).round) > fight.round:
        state.log(f"Round {reached} begins.", private=True)
