"""Fills in a rulebook's own sentences with who and what they are about."""

from collections.abc import Mapping

from tracker.engine.base.formulas import figure
from tracker.engine.base.values import Path
from tracker.systems.rulebook.format.sayings import blanks_for, filled
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.model import Context, Injury, Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import rules_of


def said(
    state: WorkingCampaign,
    path: Path,
    saying: str,
    sheet: Sheet,
    context: Context,
    injury: Injury | None = None,
) -> str:
    """The saying that is written at that path, filled in. Pass the injury if it may have ended."""
    if not saying or not state.keeps_journal:
        return ""
    rules, injury = rules_of(state), injury or sheet.injury(context.injury)
    scope = rules.scope_at[path]
    inputs = rules.book.actions[scope.action].inputs if scope.action else {}
    words = {name: figure(value) for name, value in context.values.items()}
    words |= {
        name: (slot := Slot(name, entry)).shown(slot.nearest(context.values[name]))
        for name, entry in inputs.items()
        if name in context.values
    }
    words |= {
        "healer": _healer_name(state, context),
        "injury": injury.name if injury else "the injury",
        "pool": rules.pools[context.pool].label if context.pool in rules.pools else "",
        "patient": sheet.name,
    }
    return filled(saying, _by_label(words, blanks_for(rules, scope)) | words)


def _healer_name(state: WorkingCampaign, context: Context) -> str:
    people = (*state.party.values(), *state.campaign.outsiders) if context.healer else ()
    return next((person.name for person in people if person.id == context.healer), "Someone")


def _by_label(words: Mapping[str, str], labels: Mapping[str, str]) -> dict[str, str]:
    return {text: words[name] for name, text in labels.items() if name in words}
