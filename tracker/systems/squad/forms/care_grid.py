"""The care grid of a worksheet: a row for each soldier, with its result and its arithmetic."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tracker.engine.actions import phrases
from tracker.engine.base.durations import HOUR
from tracker.engine.forms.blocks import Choice, Option, Picks, Row, Text, Tick
from tracker.engine.forms.form import Form
from tracker.engine.model.display import Badge
from tracker.systems.squad.forms.cells import (
    NONE,
    budget,
    compact_grid,
    crew_of,
    hits_result,
    item_label,
    kit_target,
)
from tracker.systems.squad.jobs import Care
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.hits_recovery import Healing, Terms
from tracker.systems.squad.rules.stock import free_stock
from tracker.systems.squad.rules.treatment import CareOutcome, preview_care
from tracker.systems.squad.sheet import Medic, Sheet

_CHOICES = ("Patient", "Medic", "Items", "Kit on", "Remove", "Suppress")
_HEADERS = (*_CHOICES, "HITS", "Cap", "Exhaustion", "Also", "Why")


def _marked(name: str, secret: bool) -> str:
    return f"{name} (secret)" if secret else name


class CareGrid:
    def __init__(self, form: Form, state: WorkingCampaign, terms: Terms, squad: Sequence[Sheet]) -> None:
        self.form, self.state, self.terms = form, state, terms
        self.taking_part = {sheet.id for sheet in squad}
        self.medics = {person.id: person.medic for person in crew_of(state, squad) if person.medic}
        self.medic_options = (NONE, *phrases.named(map(state.person, self.medics)))
        self.stock = {item.id: item for item in state.campaign.stock}
        self.patients, self.spent = Counter[str](), Counter[str]()
        self.after: dict[str, Sheet] = {}
        """Each soldier as their care would leave them."""

    def show(self, everyone: Sequence[tuple[Tick, Sheet]]) -> None:
        """List the worst hurt first, because a Medic treats patients in the grid's order."""
        ordered = sorted(everyone, key=lambda pair: (not pair[1].present, pair[1].triage))
        rows = [self._row(tick, sheet) for tick, sheet in ordered]
        compact_grid(self.form, "Care", _HEADERS, rows, self._budgets())

    def _row(self, tick: Tick, sheet: Sheet) -> Row:
        tick = tick._replace(label=_marked(tick.label, sheet.secret))
        if sheet.id not in self.taking_part:
            return Row((tick, *[None] * (len(_HEADERS) - 2), Text("Not taking part", "muted")))
        row = self.form.row("care", who=sheet.id)
        by = row.choice("medic", f"{sheet.name}'s Medic", self.medic_options) if self.medics else None
        medic = self.medics[by.value] if by and by.value else None
        items = self._items(row, sheet)
        given = tuple(items.value or ()) if items else ()
        kit = kit_target(row, sheet, (self.stock[item] for item in given))
        remove, suppress = self._wounds(row, sheet)
        if not any(field and field.value for field in (by, items, remove, suppress)):
            row.drop()
        self.patients.update([by.value] if by else [])
        self.spent.update(given)
        care = Care(
            who=sheet.id, tier=medic.tier if medic else None, items=given, armor=kit.value if kit else None
        )
        done = preview_care(self.state, sheet, self.terms, care)
        self.after[sheet.id] = done.sheet
        return Row((tick, by, items, kit, remove, suppress, *self._results(sheet, medic, done)), row.path)

    def _results(self, sheet: Sheet, medic: Medic | None, done: CareOutcome) -> tuple[Text | None, ...]:
        after, cap = done.sheet, self.terms.cap(sheet, medic=medic is not None)
        eased, repaired = sheet.exhaustion - after.exhaustion, sheet.dr_lost - after.dr_lost
        calmed = [f"Psych {sheet.psych} → {after.psych}"] if after.psych < sheet.psych else []
        ended = (f"ends {condition.name}" for condition in done.ended)
        also = ", ".join((*([f"+{repaired} DR"] if repaired else []), *calmed, *ended))
        return (
            hits_result(sheet, after),
            Text(f"{done.healing.gain} of {cap}", "muted"),
            Text(f"{sheet.exhaustion} → {after.exhaustion}", "good") if eased else None,
            Text(also, "good") if also else None,
            self._why(sheet, done.healing),
        )

    def _items(self, row: Form, sheet: Sheet) -> Choice | Picks | None:
        if not (self.stock and self.terms.items):
            return None
        label = f"{sheet.name}'s items"
        options = [Option(item.id, item_label(sheet, item)) for item in self.stock.values()]
        if self.terms.items > 1:
            return row.picks("items", label, options)
        return row.choice("items", label, (NONE, *(Option([value], text) for value, text in options)))

    def _wounds(self, row: Form, sheet: Sheet) -> tuple[Choice | Picks | None, Choice | None]:
        if not sheet.injuries:
            return None, None
        labelled = (wound.replace(name=_marked(wound.name, wound.secret)) for wound in sheet.injuries)
        options, label = (NONE, *phrases.named(labelled)), f"Wound of {sheet.name}'s to remove"
        remove: Choice | Picks | None = None
        if self.terms.is_lockdown and self.state.options.lockdown_wounds > 1:
            remove = row.picks("remove", label, options[1:])
        elif self.terms.is_lockdown:
            remove = row.choice("remove", label, options)
        return remove, row.choice("suppress", f"Bane of {sheet.name}'s to suppress", options)

    def _why(self, sheet: Sheet, healing: Healing) -> Text:
        if not sheet.missing:
            told = "Unhurt"
        elif healing.offered and healing.room:
            told = healing.arithmetic
        elif self.terms.fresh_only and not sheet.fresh:
            told = "No fresh damage"
        else:
            told = f"{sheet.fresh} fresh, untreated"
        capped = healing.cut_off and 0 < healing.room < sheet.missing
        return Text(told, "warning" if capped else "muted")

    def _budgets(self) -> Iterator[Badge]:
        unit = "hours" if self.terms.is_lockdown and self.state.options.patient_takes == HOUR else "patients"
        for person, medic in self.medics.items():
            yield budget(
                self.state.person(person).name, self.patients[person], self.terms.patients_of(medic), unit
            )
        free = free_stock(self.state)
        for item in self.stock.values():
            if self.spent[item.id]:
                yield budget(item.name, self.spent[item.id], free[item.id])
