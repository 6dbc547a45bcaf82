"""Starting a fight, and passing the turn."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Number, Ref, Refs
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Character
from tracker.engine.model.fight import Fight
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.captions import prompt_line
from tracker.engine.simulation.clock import settle
from tracker.engine.simulation.fight.order import (
    combatants,
    give_turn,
    is_down,
    still_to_act,
    turn_to_the_first,
)
from tracker.engine.simulation.play import perform
from tracker.engine.simulation.rests import ByName
from tracker.engine.simulation.skips import note_skip, recall_skip, run_skip
from tracker.engine.simulation.work import wake

NO_FIGHT = "There is no fight under way."


class Start(Inputs):
    who: Refs | None = None
    initiative: ByName[Number | None] = {}
    wakes: Flag = True
    exertion: Flag = False
    """Also apply `System.exertion` to those of the party who join."""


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
    fight, order = before or Fight(), combatants(state)
    joining = [sheet for sheet in named if sheet.id not in fight.members]
    for sheet in joining:
        state.put(sheet.replace(presence="present"))
    state.change(fight=fight.replace(members=(*fight.members, *sorted(sheet.id for sheet in joining))))
    _set_initiative(state, step)
    if before is None:
        state.log("A fight begins.")
        turn_to_the_first(state)
    elif joining:
        names = listed(sheet.name for sheet in joining)
        state.log(f"{names} {'join' if joining[1:] else 'joins'} the fight.", about=joining)
    elif combatants(state) == order:
        raise Refusal(
            "A fight is under way. Bring somebody into it, or change an initiative.", cause="missing"
        )
    _log_the_order(state)
    for sheet in joining if step.wakes else ():
        wake(state, sheet.id)
    if step.exertion:
        _exert(state, [sheet.id for sheet in joining if not sheet.foe])


def _set_initiative(state: WorkingCampaign, step: Start) -> None:
    members = set(under_way(state).members)
    for ref, initiative in step.initiative.items():
        sheet = state.anyone(ref, ("initiative", ref))
        if sheet.id not in members:
            raise Refusal(f"{sheet.name} has an initiative, but is not in the fight.", ("initiative", ref))
        state.put(sheet.replace(initiative=initiative))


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


def _pass_the_turn(state: WorkingCampaign) -> bool:
    """Whether anyone was left to take it in this round."""
    while following := next(iter(still_to_act(state)), None):
        give_turn(state, following.id)
        settle(state)
        if not is_down(state, state.party[following.id]):  # a tick may have felled them
            return True
    return False


def next_turn(state: WorkingCampaign, step: Inputs) -> None:
    fight = under_way(state)
    had_to_wait, earlier = bool(state.prompts), recall_skip(state)
    # In a replay, a round ends on the same step as before, so that later steps keep their game time.
    kept = earlier if earlier and earlier.stands(state) else None
    ends_round = kept is not None and kept.heading > kept.start
    passed = _pass_the_turn(state)
    while passed and ends_round:
        passed = _pass_the_turn(state)
    if passed or (kept and not ends_round):
        note_skip(state, state.now, state.now)
        return
    if had_to_wait and under_way(state).turn == fight.turn:
        raise Refusal(f"The clock waits for your answer. {prompt_line(state, state.prompts[0])}")
    last = under_way(state).turn
    end = state.now + max(state.options.round_seconds - fight.into_round, 1)
    run_skip(state, kept.heading if kept else end, earlier)
    if (reached := under_way(state).round) > fight.round:
        state.log(f"Round {reached} begins.", private=True)
    else:  # a prompt stopped the clock, and nobody gets a second turn for that
        give_turn(state, last)
