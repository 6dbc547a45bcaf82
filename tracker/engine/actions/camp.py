"""The party as one: waking the camp, breaking it, and who rests while time is skipped."""

from collections.abc import Collection

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action, AnyAction
from tracker.engine.api.working_campaign import AnyGame, Game
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Refs, Step
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import Row, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Character
from tracker.engine.model.inputs import Inputs
from tracker.engine.simulation.captions import doing, work_line
from tracker.engine.simulation.work import bookings, interrupt, is_resting, wake

_NOBODY_RESTS = "Nobody is resting."
_NOTHING_BOOKED = "Nobody is working or resting."


class Camp(Inputs):
    who: Refs | None = None


def wake_camp(game: AnyGame, step: Camp) -> None:
    """As harm wakes a sleeper: this night is lost, and later ones stay booked."""
    sleepers = [sheet for sheet in game.characters(step.who) if is_resting(game, sheet.id)]
    if not sleepers:
        raise Refusal(_NOBODY_RESTS, "who")
    game.log("The camp is woken.")
    for sheet in sleepers:
        wake(game, sheet.id)


def break_camp(game: AnyGame, step: Camp) -> None:
    if not call_everything_off(game, game.characters(step.who)):
        raise Refusal(_NOTHING_BOOKED, "who")


def call_everything_off(game: AnyGame, party: list[Character]) -> bool:
    """End all their work and rest, begun or booked. Returns whether there was any."""
    booked = {work.id: work for sheet in party for work in bookings(game, sheet.id)}
    if not booked:
        return False
    game.log("The party breaks camp.")
    if unfinished := [work_line(game, work) for work in booked.values() if work.begun and not work.is_rest]:
        game.warn(f"Left unfinished: {listed(unfinished, most=4)}.")
    for sheet in party:
        interrupt(game, sheet.id)
    return True


def party_rests(game: AnyGame, until: int, *, marching: bool) -> list[Step]:
    """The steps that book the party's rest during a skip. On the march there is only each night's sleep."""
    return [step for step in game.system.rests_during(game, until) if "nights" in step or not marching]


def rests_elsewhere(game: AnyGame, until: int, whereabouts: Collection[str]) -> list[Step]:
    """The same for those with such whereabouts, as if they were the party."""
    theirs = {sheet.id for sheet in game.party.values() if sheet.presence in whereabouts and not sheet.foe}
    if not theirs:
        return []
    party = (sheet.but(presence="present" if sheet.id in theirs else "away") for sheet in game.party.values())
    apart: AnyGame = Game(game.system, game.with_only(party, game.work.values(), game.prompts))
    return game.system.rests_during(apart, until)


def could_rest(game: AnyGame, until: int) -> bool:
    """Whether a skip has any rest to offer."""
    return bool(party_rests(game, until, marching=False) or rests_elsewhere(game, until, ["away"]))


def offer_rest(form: Form, game: AnyGame, until: int, *, marching: bool) -> None:
    """A skip's tick boxes for rest, each only if somebody would gain."""
    if marching:
        game = Game(game.system, game.campaign)
        call_everything_off(game, game.present())
    offered, restful = bool(party_rests(game, until, marching=marching)), marching or form.get("rest")
    if offered:
        label = "They sleep each night" if marching else "The party rests on the way"
        form.say(form.tick("rest", label, marching))
    if away := [who for step in rests_elsewhere(game, until, ["away"]) for who in step.get("who", ())]:
        names = listed((game.party[who].name for who in away), most=4)
        label = f"{names}, away from the party, {'rest' if away[1:] else 'rests'} meanwhile"
        form.say(form.tick("away_rest", label, bool(restful)))


def _lay_out(form: Form, game: AnyGame, sheets: list[Character], nobody: str) -> None:
    if not sheets:
        raise Refusal(nobody)
    ticks = form.members("who", phrases.named(sheets), [sheet.id for sheet in sheets if sheet.present])
    rows = []
    for tick, sheet in zip(ticks, sheets, strict=True):
        busy = listed(dict.fromkeys(doing(game, work, sheet.id) for work in bookings(game, sheet.id)), most=3)
        rows.append(Row((tick, Text(busy, "muted"))))
    form.grid("", ("", ""), rows)


def _wake_form(form: Form, game: AnyGame) -> None:
    _lay_out(form, game, [one for one in phrases.living(game) if is_resting(game, one.id)], _NOBODY_RESTS)
    form.say(Text("The rest that is under way ends. Later nights stay booked.", "muted"))


def _break_form(form: Form, game: AnyGame) -> None:
    _lay_out(form, game, [one for one in phrases.living(game) if bookings(game, one.id)], _NOTHING_BOOKED)


def _nobody_to_wake(game: AnyGame, _: None) -> str:
    return "" if any(is_resting(game, sheet.id) for sheet in game.present()) else _NOBODY_RESTS


def _no_camp(game: AnyGame, _: None) -> str:
    return "" if any(bookings(game, sheet.id) for sheet in game.present()) else _NOTHING_BOOKED


CAMP_ACTIONS: tuple[AnyAction, ...] = (
    Action(
        "wake_camp",
        "Wake the camp",
        Camp,
        wake_camp,
        _wake_form,
        "party",
        verbs=("wake all", "wake everyone"),
        unavailable=_nobody_to_wake,
    ),
    Action("break_camp", "Break camp", Camp, break_camp, _break_form, "party", unavailable=_no_camp),
)
