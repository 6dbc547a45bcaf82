"""Plain damage and healing, for a system that declares a pool. It lists `DAMAGE` and `HEAL` among its actions."""

from typing import Any

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action, AnyAction
from tracker.engine.api.working_campaign import SheetT, WorkingCampaign
from tracker.engine.base.values import Positive, Ref
from tracker.engine.base.wording import amount_of
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Character
from tracker.engine.model.inputs import Harm, Inputs
from tracker.engine.model.journal import Line
from tracker.engine.simulation.work import disturb


class Damage(Harm):
    who: Ref
    amount: Positive


class Heal(Inputs):
    who: Ref
    amount: Positive


def damage(state: WorkingCampaign, step: Damage) -> None:
    before = state.character(step.who)
    state.system.harm.deal(state, before, step.amount, state.now - step.ago)
    tell_of_damage(state, before, step)
    disturb(state, before.id, step)


def tell_of_damage(state: WorkingCampaign, before: Character, step: Damage, *reasons: Line | None) -> None:
    """Log damage that has been dealt, for a system whose own action does more than `damage`."""
    pool, after = state.system.field_pools[0], state.party[before.id]
    state.log(
        f"{before.name} takes {step.amount} damage{step.earlier}.",
        pool.moved(before, after),
        None if pool.current(after) else ("warning", f"At 0 {pool.label}"),
        *reasons,
        about=[before],
    )


def heal(state: WorkingCampaign, step: Heal) -> None:
    pool, before = state.system.field_pools[0], state.character(step.who)
    after = state.system.harm.heal(state, before, step.amount)
    if gained := pool.current(after) - pool.current(before):
        lines = pool.moved(before, after), pool.limit(before, step.amount)
        state.log(f"{before.name} regains {amount_of(gained, pool.label)}.", *lines, about=[before])
    else:
        state.log(f"{before.name} regains no {pool.label}.", pool.limit(before, step.amount), about=[before])


def damage_sentence(form: Form, state: WorkingCampaign[Any, SheetT, Any]) -> list[SheetT]:
    """Who takes how much. Returns them, for a system whose dialog goes on to ask more."""
    form.act = "Deal the damage"
    who, sheets = phrases.patients(form, state)
    phrases.meter(form, state, sheets)
    form.say(who, "takes", form.number("amount", "Damage", required=True), "damage")
    phrases.rest_unbroken(form, state, sheets)
    return sheets


def damage_form(form: Form, state: WorkingCampaign) -> None:
    damage_sentence(form, state)
    form.details(phrases.ago(form), title="It happened earlier")


def heal_form(form: Form, state: WorkingCampaign) -> None:
    label = state.system.field_pools[0].label
    who, sheets = phrases.patients(form, state)
    phrases.meter(form, state, sheets)
    form.say(who, "regains", form.number("amount", label, required=True), f"{label} from a potion or a power")


DAMAGE: AnyAction = Action(
    "damage", "Damage", Damage, damage, damage_form, "each", "D", ("takes", "hit"), button=True
)
HEAL: AnyAction = Action("heal", "Heal", Heal, heal, heal_form, "each", "H", ("regains",))
