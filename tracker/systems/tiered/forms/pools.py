"""The dialogs for spending and restoring, and for the Unconscious."""

from collections.abc import Sequence
from dataclasses import replace

from tracker.engine.actions import harm, phrases
from tracker.engine.api.action import Action
from tracker.engine.api.pool import FieldPool
from tracker.engine.base.refusal import Refusal
from tracker.engine.forms.blocks import Choice, Option, Picks, Text
from tracker.engine.forms.form import Form
from tracker.systems.tiered.model import POOLS, Sheet, WorkingCampaign
from tracker.systems.tiered.rules.pools import KnockOut, Restore, Spend, knock_out, restore, spend


def _spend(form: Form, state: WorkingCampaign) -> None:
    who, sheets = phrases.patients(form, state)
    if not any(len(sheet.pools) > 1 for sheet in state.party.values()):
        raise Refusal("Nobody's SP, Chance or Guard is tracked. Edit a character to give them a maximum.")
    _amounts(form, who, "spends", sheets, POOLS[1:])


def _restore(form: Form, state: WorkingCampaign) -> None:
    who, sheets = phrases.patients(form, state)
    _amounts(form, who, "regains", sheets, POOLS)
    form.say(Text("From a potion, a spell or the like. There is no check.", "muted"))


def _amounts(
    form: Form, who: Choice | Picks, verb: str, sheets: list[Sheet], pools: Sequence[FieldPool]
) -> None:
    tracked = [pool for pool in pools if any(map(pool.tracked, sheets))]
    fields = [(form.number(pool.key, pool.label, hint="0"), pool.label) for pool in tracked or pools[:1]]
    form.say(who, verb, *(part for pair in fields for part in pair))
    if len(sheets) == 1 and tracked:
        held = (f"{pool.label} {pool.current(sheets[0])} / {pool.maximum(sheets[0])}" for pool in tracked)
        form.say(Text(f"Now: {' · '.join(held)}", "muted"))


def _knock_out(form: Form, state: WorkingCampaign) -> None:
    who, sheets = phrases.patients(form, state)
    states = (Option(True, "falls Unconscious"), Option(False, "comes round"))
    standing = form.choice(
        "unconscious", "State", states, not any(sheet.unconscious for sheet in sheets), buttons=True
    )
    form.say(who, standing)
    form.act = "Knock out" if standing.value else "Bring round"


def _nothing_to_spend(state: WorkingCampaign, sheet: Sheet) -> str:
    return "" if len(sheet.pools) > 1 else f"{sheet.name} has no maximum for SP, Chance or Guard."


DAMAGE = replace(harm.DAMAGE, rule="Pools")
SPEND = Action(
    "spend",
    "Spend",
    Spend,
    spend,
    _spend,
    "each",
    "S",
    ("spends", "uses"),
    button=True,
    rule="Pools",
    unavailable=_nothing_to_spend,
)
RESTORE = Action("restore", "Restore", Restore, restore, _restore, "each", "G", ("regains",), rule="Pools")
KNOCK_OUT = Action(
    "knock_out",
    "Unconscious",
    KnockOut,
    knock_out,
    _knock_out,
    "each",
    "U",
    rule="Pools",
    shorthands={
        "faints": {"unconscious": True},
        **{word: {"unconscious": False} for word in ("wakes", "wakes up", "comes round")},
    },
)
