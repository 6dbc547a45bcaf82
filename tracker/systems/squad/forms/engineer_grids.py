"""The Engineers' grids of a worksheet, and the rolls of weapon work."""

from collections import Counter
from collections.abc import Sequence

from tracker.engine.actions import phrases
from tracker.engine.base.durations import HOUR
from tracker.engine.forms.blocks import Button, Choice, Field, Option, Row, Text
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import (
    budget,
    change_cell,
    compact_grid,
    crew_of,
    number_or_zero,
    weapon_choice,
    weapons_by_key,
)
from tracker.systems.squad.jobs import Break, Roll, WeaponWork
from tracker.systems.squad.model import WorkingCampaign, with_id
from tracker.systems.squad.rules.gear import percent
from tracker.systems.squad.rules.hits_recovery import Terms
from tracker.systems.squad.rules.stock import customisation_cost, free_cores
from tracker.systems.squad.rules.weapon_work import accuracy_after_success
from tracker.systems.squad.sheet import Armor, Sheet, Weapon

_JOBS = (Option("customise", "Customise"), Option("quality", "Quality"))
_OUTCOMES = (Option(True, "Success"), Option(False, "Failure"))
_ADD_KEY = "Ctrl+T"
_ACCESSORIES = ("Scope", "Grip", "Suppressor", "Laser sight")


class EngineerGrids:
    def __init__(self, form: Form, state: WorkingCampaign, terms: Terms, squad: Sequence[Sheet]) -> None:
        self.form, self.state, self.terms = form, state, terms
        self.engineers = {person.id: person.engineer for person in crew_of(state, squad) if person.engineer}
        self.options = phrases.named(map(state.person, self.engineers))
        self.weapons = weapons_by_key(squad) if self.engineers else {}

    def _engineer(self, row: Form) -> tuple[Choice | None, str]:
        """Who does the job. With one Engineer there is nothing to choose."""
        if len(self.options) > 1:
            return (field := row.choice("engineer", "Engineer", self.options)), field.value
        row.fixed("engineer", self.options[0].value)
        return None, self.options[0].value

    def repairs(self, squad: Sequence[Sheet], after_kits: dict[str, Sheet]) -> None:
        """A row for each damage type that has lost DR."""
        if not self.engineers:
            return
        spent = Counter[str]()
        rows = [
            self._repair(sheet, armor, patched, kind, spent)
            for sheet in squad
            for armor, patched in zip(sheet.armor, after_kits[sheet.id].armor, strict=True)
            for kind in armor.lost
        ]
        most = {person: self.terms.dr_of(engineer) for person, engineer in self.engineers.items()}
        budgets = (budget(name, spent[person], most[person], "DR") for person, name in self.options)
        compact_grid(self.form, "Repairs", ("Armor", "Engineer", "Repair", "DR"), rows, budgets)

    def _repair(self, sheet: Sheet, armor: Armor, patched: Armor, kind: str, spent: Counter[str]) -> Row:
        row = self.form.row("repairs", who=sheet.id, armor=armor.id, damage_type=kind)
        name = f"{sheet.name}'s {armor.name}, {kind}"
        by, person = self._engineer(row)
        amount = row.number("amount", f"DR for {name}", hint="0")
        if not amount.value:
            row.drop()
        spent[person] += number_or_zero(amount.value)
        after = patched.with_current(kind, patched.current(kind) + number_or_zero(amount.value))
        return Row(
            (name, by, amount, change_cell(armor.current(kind), after.current(kind), armor.dr[kind])),
            row.path,
        )

    def accessories(self) -> Button | None:
        """Returns the button that adds a row."""
        if not self.weapons:
            return None
        rows = []
        for row in self.form.rows("accessories"):
            weapon, _ = weapon_choice(row, self.weapons)
            by, _ = self._engineer(row)
            accessory = row.text("accessory", "Accessory", required=True, suggestions=_ACCESSORIES)
            rows.append(Row((weapon, by, accessory, row.remove_row()), row.path))
        compact_grid(self.form, "Accessories", ("Weapon", "Engineer", "Accessory", ""), rows)
        return self.form.add_row("accessories", "Fit accessory")._replace(key=_ADD_KEY)

    def weapon_work(self) -> Button | None:
        """Returns the button that adds a row."""
        if not self.weapons:
            return None
        rows, hours, cores = [], Counter[str](), 0
        taken = set()
        for row in self.form.rows("weapon_work"):
            field, weapon = weapon_choice(row, self.weapons)
            by, person = self._engineer(row)
            job = row.choice("job", "Job", _JOBS)
            success = row.outcome("success", "Roll", _OUTCOMES, later=True)
            outcome = _outcome(row, self.state, weapon, job.value, success.value)
            rows.append(Row((field, by, job, success, outcome, row.remove_row()), row.path))
            hours[person] += 1
            taken.add(field.value)
            if job.value == "customise":
                cores += customisation_cost(self.state, Roll(success=success.value))
        most, unit = self.terms.weapons, "hours" if self.state.options.weapon_takes == HOUR else "weapons"
        budgets = [budget(name, hours[engineer], most, unit) for engineer, name in self.options]
        budgets.append(budget("Cores", cores, free_cores(self.state)))
        compact_grid(
            self.form, "Weapon work", ("Weapon", "Engineer", "Job", "Roll", "Result", ""), rows, budgets
        )
        untouched = next((key for key in self.weapons if key not in taken), None)
        return self.form.add_row("weapon_work", "Weapon work", _weapon=untouched)._replace(key=_ADD_KEY)


def _outcome(
    row: Form, state: WorkingCampaign, weapon: Weapon | None, job: str, success: bool | None
) -> Field | Text | None:
    """The box for the new Quality, or what a Customisation comes to."""
    if job == "quality" and success is not None:
        hint = f"new Quality (was {weapon.quality})" if weapon else "new Quality"
        return row.number("quality", "New Quality", required=success, hint=hint)
    if weapon is None:
        return None
    if job == "quality":
        return Text(f"Quality {weapon.quality}", "muted")
    if success:
        after = accuracy_after_success(state.options, weapon)
        return Text(f"{percent(weapon.accuracy)} → {percent(after)}", "good", strong=True)
    return Text(percent(weapon.accuracy), "muted")


def rolls(form: Form, state: WorkingCampaign, work: Break | WeaponWork) -> None:
    """The result of weapon work that has yet to land."""
    jobs = work.weapon_work
    held = [{"success": job.success, "quality": job.quality} for job in jobs]
    rows = []
    for job, row in zip(jobs, form.rows("weapon_work", held) if jobs else (), strict=False):
        sheet = state.party[job.who]
        weapon = with_id(sheet.weapons, job.weapon)
        row.fixed("success", None)  # keeps the row's place in the list while it has no roll
        success = row.outcome("success", "Roll", _OUTCOMES, later=True, blank="Not rolled")
        name = f"{sheet.name}'s {weapon.name if weapon else 'lost weapon'}"
        task = "Customise" if job.job == "customise" else "Quality"
        rows.append(
            Row((name, task, success, _outcome(row, state, weapon, job.job, success.value)), row.path)
        )
    compact_grid(form, "", ("Weapon", "Job", "Roll", "Result"), rows)
