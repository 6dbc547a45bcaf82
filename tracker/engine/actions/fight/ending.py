"""The end of a fight: the foes go, but for those whom the GM keeps."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from tracker.engine.actions import phrases
from tracker.engine.actions.fight.steps import under_way
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_CHARACTERS, Model, Ref
from tracker.engine.base.wording import counted, listed
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.form import Form
from tracker.engine.simulation.clock import settle
from tracker.engine.simulation.fight.condition_turns import untie
from tracker.engine.simulation.fight.order import combatants, is_down
from tracker.engine.simulation.work import withdraw
from tracker.engine.views import open_effects


class Ending(Model):
    keep: Annotated[
        tuple[Ref, ...],
        Field(max_length=MAX_CHARACTERS),
        BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    ] = ()
    """The foes who stay in the campaign, such as prisoners."""


class End(open_effects.Clearing, Ending):
    pass


def end(state: WorkingCampaign, step: End) -> None:
    under_way(state)
    open_effects.clear(state, step.clear)
    end_fight(state, step)


def end_fight(state: WorkingCampaign, step: Ending) -> None:
    rounds, fought = under_way(state).round, combatants(state)
    kept = [state.anyone(ref, "keep") for ref in step.keep]
    for sheet in kept:
        if sheet.id not in under_way(state).members:
            raise Refusal(f"{sheet.name} was not in the fight.", "keep")
    state.log(f"The fight ends in round {rounds}.")
    state.change(fight=None)
    for sheet in fought:
        state.put(sheet.replace(initiative=None, down=sheet.down if sheet.foe else None))
    staying = {sheet.id for sheet in kept}
    if gone := [sheet for sheet in fought if sheet.foe and sheet.id not in staying]:
        for sheet in gone:
            withdraw(state, sheet.id)
            del state.party[sheet.id]
        names = listed((sheet.name for sheet in gone), most=6)
        state.log(f"{counted(len(gone), 'foe')} removed: {names}.", about=gone)
    untie(state)
    settle(state)


def has_loose_ends(state: WorkingCampaign) -> bool:
    """Whether a foe still stands, or somebody in the party has an effect that would never end by itself."""
    return any(
        not is_down(state, sheet) if sheet.foe else open_effects.open_effects(state, sheet)
        for sheet in combatants(state)
    )


def end_form(form: Form, state: WorkingCampaign) -> None:
    rounds = under_way(state).round
    form.say(f"It has lasted {counted(rounds, 'round')}.")
    _keeping(form, state)
    open_effects.ask(form, state, (sheet for sheet in combatants(state) if not sheet.foe))


def outlasts_the_fight(state: WorkingCampaign, target: int) -> bool:
    """Whether a fight is under way, and a skip to then is too long to be part of it."""
    return bool(state.fight) and target > state.now and state.rounds_until(target) is None


def offer_to_end(form: Form, state: WorkingCampaign, target: int) -> bool:
    """For the dialog of a skip. Returns whether the fight ends."""
    if not outlasts_the_fight(state, target):
        return False
    form.say(ends := form.tick("_ends", "The fight is over", True))
    form.fixed("end_fight", {} if ends.value else None)
    if ends.value:
        _keeping(form.under("end_fight"), state)
    return ends.value


def _keeping(form: Form, state: WorkingCampaign) -> None:
    """A tick box for each foe who could be kept."""
    foes = [sheet for sheet in combatants(state) if sheet.foe]
    options = (
        Option(person, f"{name} (down)" if is_down(state, state.party[person]) else name)
        for person, name in phrases.named(foes)
    )
    if foes:
        form.say(Text("The foes are removed. Tick any to keep, such as a prisoner:", "muted"))
        form.say(*form.members("keep", options))
