"""Starting a fight, and passing the turn."""

from tracker.engine.api.working_campaign import AnyGame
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


def under_way(game: AnyGame) -> Fight:
    if game.fight is None:
        raise Refusal(NO_FIGHT)
    return game.fight


def without_a_fight(game: AnyGame, sheet: Character | None) -> str:
    return "" if game.fight else NO_FIGHT


def at_hand(game: AnyGame) -> list[Character]:
    """Who takes part unless the GM says otherwise."""
    if game.fight:
        return combatants(game)
    return [sheet for sheet in game.party.values() if sheet.presence == "present" and not sheet.dead]


def start(game: AnyGame, step: Start) -> None:
    """During a fight, it brings others in and changes the order."""
    before = game.fight
    named = game.characters(step.who) if step.who else game.as_it_was("combatants", at_hand(game))
    if not named:
        raise Refusal("Nobody is here to take part.", "who")
    fight, order = before or Fight(), combatants(game)
    joining = [sheet for sheet in named if sheet.id not in fight.members]
    for sheet in joining:
        game.put(sheet.but(presence="present"))
    game.change(fight=fight.but(members=(*fight.members, *sorted(sheet.id for sheet in joining))))
    _set_initiative(game, step)
    if before is None:
        game.log("A fight begins.")
        turn_to_the_first(game)
    elif joining:
        names = listed(sheet.name for sheet in joining)
        game.log(f"{names} {'join' if joining[1:] else 'joins'} the fight.", about=joining)
    elif combatants(game) == order:
        raise Refusal(
            "A fight is under way. Bring somebody into it, or change an initiative.", cause="missing"
        )
    _tell_the_order(game)
    for sheet in joining if step.wakes else ():
        wake(game, sheet.id)
    if step.exertion:
        _exert(game, [sheet.id for sheet in joining if not sheet.foe])


def _set_initiative(game: AnyGame, step: Start) -> None:
    members = set(under_way(game).members)
    for ref, initiative in step.initiative.items():
        sheet = game.anyone(ref, ("initiative", ref))
        if sheet.id not in members:
            raise Refusal(f"{sheet.name} has an initiative, but is not in the fight.", ("initiative", ref))
        game.put(sheet.but(initiative=initiative))


def _tell_the_order(game: AnyGame) -> None:
    order = combatants(game)
    if order[0].initiative is not None:
        game.log(f"Turn order: {listed((one.name for one in order), most=20)}.", about=order, private=True)


def _exert(game: AnyGame, people: list[str]) -> None:
    if game.system.exertion is None:
        raise Refusal(f"{game.system.title} has no rule for exertion.", "exertion")
    if people:
        perform(game, {**game.system.exertion.step, "who": people})


def set_down(game: AnyGame, step: Down) -> None:
    """The GM's word is kept only where the pool says otherwise."""
    under_way(game)
    sheet = game.character(step.who).but(down=None)
    game.put(sheet if is_down(game, sheet) == step.down else sheet.but(down=step.down))
    game.log(f"{sheet.name} is {'down' if step.down else 'up again'}.", about=[sheet])


def _pass_the_turn(game: AnyGame) -> bool:
    """Whether anyone was left to take it in this round."""
    while following := next(iter(still_to_act(game)), None):
        give_turn(game, following.id)
        settle(game)
        if not is_down(game, game.party[following.id]):  # a tick may have felled them
            return True
    return False


def next_turn(game: AnyGame, step: Inputs) -> None:
    fight = under_way(game)
    had_to_wait, earlier = bool(game.prompts), recall_skip(game)
    # Played again, a round ends on the step that it did, whoever has turns now: later steps keep their game time.
    kept = earlier if earlier and earlier.stands(game) else None
    ends_round = kept is not None and kept.heading > kept.start
    passed = _pass_the_turn(game)
    while passed and ends_round:
        passed = _pass_the_turn(game)
    if passed or (kept and not ends_round):
        note_skip(game, game.now, game.now)
        return
    if had_to_wait and under_way(game).turn == fight.turn:
        raise Refusal(f"The clock waits for your answer. {prompt_line(game, game.prompts[0])}")
    last = under_way(game).turn
    end = game.now + max(game.options.round_seconds - fight.into_round, 1)
    run_skip(game, kept.heading if kept else end, earlier)
    if (reached := under_way(game).round) > fight.round:
        game.log(f"Round {reached} begins.", private=True)
    else:  # a prompt stopped the clock, and nobody gets a second turn for that
        give_turn(game, last)
