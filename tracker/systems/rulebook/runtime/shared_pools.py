"""Pools that the whole party shares. The campaign holds each value, and every sheet a copy for its formulas."""

from tracker.engine.api.pool import Revision
from tracker.engine.api.system_parts import Shared
from tracker.engine.base.formulas import figure
from tracker.engine.base.values import Json
from tracker.engine.model.display import Card, Offer, Section
from tracker.systems.rulebook.runtime.model import Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import ANYONE, SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules, rules_of

_TITLE = "Party"


def share_out(state: WorkingCampaign, key: str, value: int) -> None:
    if state.campaign.shared.get(key) != value:
        state.change(shared=state.campaign.shared | {key: value})
    rules = rules_of(state)
    for sheet in list(state.party.values()):
        if sheet.values.get(key) != value:
            sheet = sheet.with_value(key, value)
            state.put(sheet.replace(unsettled=SheetNumbers(rules, sheet).injuring_bands() != sheet.bands))


def as_joined(rules: Rules, sheet: Sheet, revision: Revision) -> Sheet:
    """A new character brings no value of their own for a shared pool, unless the GM gave one."""
    if not (revision.new and rules.shared) or "values" in revision.given:
        return sheet
    unsaid = set(rules.shared) - revision.given
    return sheet.replace(values={key: value for key, value in sheet.values.items() if key not in unsaid})


def follow_corrections(state: WorkingCampaign) -> None:
    """A copy that differs from the campaign's value was corrected by the GM, and becomes everyone's."""
    rules, held = rules_of(state), state.campaign.shared
    if held.keys() - set(rules.shared):
        state.change(shared={key: value for key, value in held.items() if key in rules.shared})
    for key in rules.shared:
        copies = (int(sheet.values[key]) for sheet in state.party.values() if key in sheet.values)
        share_out(state, key, next((copy for copy in copies if copy != held.get(key)), _value(state, key)))


def _value(state: WorkingCampaign, key: str) -> int:
    numbers = SheetNumbers(rules_of(state), ANYONE)
    return numbers.within(key, state.campaign.shared.get(key, numbers.start(key)))


def _card(state: WorkingCampaign, key: str) -> Card:
    rules = rules_of(state)
    pool, most = rules.pools[key], SheetNumbers(rules, ANYONE).most(key)
    holder = next((sheet.id for sheet in state.party.values() if not (sheet.foe or sheet.dead)), None)
    return Card(
        key,
        f"{pool.label} {figure(_value(state, key))}{f' / {most}' if pool.rule.max else ''}",
        note=pool.rule.notes,
        icon=pool.rule.icon,
        offer=Offer("Correct", {"do": "correct", "who": holder}) if holder else None,
    )


def _describe(state: WorkingCampaign) -> tuple[Section, ...]:
    return (Section("Shared by the party", tuple(_card(state, key) for key in rules_of(state).shared)),)


def _facts(state: WorkingCampaign) -> dict[str, Json]:
    return {"shared": {key: _value(state, key) for key in rules_of(state).shared}}


def shared_part(rules: Rules) -> Shared:
    return Shared(_TITLE, _describe, _facts) if rules.shared else Shared()
