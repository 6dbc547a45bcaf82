"""A number with no verb: `5` and `-5` harm, `+3` heals, and a pool may be named beside it."""

from collections.abc import Iterator
from contextlib import suppress

from tracker.engine.api.action import AnyAction
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Path, Step
from tracker.engine.entry.quick.matching import Fit, Phrase, could_be, leading
from tracker.engine.entry.quick.sums import SIGNS, Sums, is_sum, sum_words
from tracker.engine.entry.quick.verbs import form_of, known_verbs, verb_at
from tracker.engine.forms.blocks import Choice, Typed
from tracker.engine.forms.box_values import read_number
from tracker.engine.forms.form import Form
from tracker.engine.forms.paths import put_at

_HEALING = {"heal", "heals", "restore", "restores", "regains", "recover", "recovers"}


def pools_of(state: WorkingCampaign, who: list[str]) -> list[str]:
    """The names of the pools, the main one first."""
    sheets = [state.party[person] for person in who[:1] if person in state.party]
    gauges = (gauge for sheet in sheets for gauge in state.system.sheets.describe(state, sheet).gauges)
    labels = (
        *(pool.label for pool in state.system.sheets.pools),
        *(gauge.label for gauge in gauges if not gauge.reading),
    )
    return list(dict.fromkeys(labels))


def starts_an_amount(state: WorkingCampaign, who: list[str], words: list[str]) -> bool:
    """Whether the words start with `3` or `guard 3`."""
    if is_sum(words[0]):
        return True
    pool = leading(words, (Phrase(name, name) for name in pools_of(state, who)))
    if not (pool and sum_words(words[pool.length :])):
        return False
    # In `exhaustion 2`, the action or condition of that name is meant, and not harm to the pool.
    if words[pool.length].startswith(SIGNS) or pool.meanings[0] == pools_of(state, who)[0]:
        return True
    verb = verb_at(words, known_verbs(state))
    return verb is None or verb.length < pool.length


def take_amount(
    state: WorkingCampaign, who: list[str], words: list[str], sums: Sums
) -> tuple[Step, set[Path]]:
    """The step for the amount that the words start with, and the inputs that it fills."""
    pools = pools_of(state, who)
    names = [Phrase(name, name) for name in pools]
    pool = None if is_sum(words[0]) else leading(words, names)
    said, words[:] = words[: pool.length if pool else 0], words[pool.length if pool else 0 :]
    amount = sums.number(words)
    if pool and pool.meanings[0] == pools[0] and not amount.text.startswith(SIGNS):
        advice = f"Type -{amount.text} to harm, or put “edit” before {pools[0]} to set it."
        raise could_be([*said, amount.text], ("harm", "a correction"), advice)
    ends = words[amount.length - 1].endswith((",", ";"))
    del words[: amount.length]
    at_worst = Fit.WHOLE if verb_at(words, known_verbs(state)) else Fit.STARTS
    if not pool and not ends and (pool := leading(words, names, at_worst, anywhere=False)):
        if len(pool.meanings) > 1:
            raise could_be(words[: pool.length], pool.meanings)
        del words[: pool.length]
    name = pool.meanings[0] if pool else pools[0] if pools else ""
    if pool and amount.text.startswith(SIGNS) and state.system.conditions.storage_of(name):  # `exhaustion -1`
        return {"do": "condition", "name": name, "by": read_number(amount.text)}, {("name",), ("by",)}
    heals, main = amount.text.startswith("+"), not pool or name == pools[0]
    for step, form in _candidates(state, who, heals=heals, main=main):
        if filled := _fill(form, step, name, amount.text.lstrip("".join(SIGNS)), main=main, alone=heals):
            return step, filled
    if not main:
        raise Refusal(f"No action {'restores' if heals else 'lowers'} {name} by a number.")
    if heals:
        raise Refusal(
            f"{state.system.info.title} has no healing by a number. Name an action, or leave out the + to harm."
        )
    raise Refusal(f"{state.system.actions[0].title} takes no number. Name an action.")


def _heals(action: AnyAction) -> bool:
    return not _HEALING.isdisjoint((action.id, action.title.casefold(), *action.verbs))


def _candidates(
    state: WorkingCampaign, who: list[str], *, heals: bool, main: bool
) -> Iterator[tuple[Step, Form]]:
    """The steps that could take the amount, each with its form. Plain harm is the game's first action."""
    first = state.system.actions[:1]
    others = (
        action for action in state.system.actions if action.scope != "campaign" and action.id != "correct"
    )
    for action in first if main and not heals else (action for action in others if _heals(action) == heals):
        step = {"do": action.id, "who": who[0]}
        if action in first:
            yield step, form_of(state, step)
            continue
        with suppress(Refusal):
            yield step, form_of(state, step)


def _fill(form: Form, step: Step, pool: str, number: str, *, main: bool, alone: bool) -> set[Path]:
    """Put the number in that pool's box, if the form has one and, with `alone`, needs no other."""
    boxes = [field for field in form.fields if isinstance(field, Typed) and field.takes_bare_number]
    box = next((box for box in boxes if box.label.casefold() == pool.casefold()), None)
    choices = (
        (field.path, option.value)
        for field in form.fields
        if isinstance(field, Choice) and field.path != ("who",)
        for option in field.options
        if option.label.casefold() == pool.casefold()
    )
    chosen = None if box else next(choices, None)
    if not box and (main or chosen or form.values["do"].replace("_", " ") == pool.casefold()):
        box = next((box for box in boxes if not alone or box.path == ("amount",)), None)
    if box is None or (
        alone
        and any(other_box.required and other_box.value is None for other_box in boxes if other_box is not box)
    ):
        return set()
    put_at(step, box.path, box.read(number))
    if chosen:
        put_at(step, *chosen)
    return {box.path, chosen[0]} if chosen else {box.path}
