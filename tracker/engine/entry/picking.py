"""The injury picker without its widgets. It narrows a list of rows, and fills a step from the one that is lit."""

import re
from collections.abc import Callable
from contextlib import suppress

from tracker.engine.actions.injury_name import PICKED, ROLL_NOW
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.body import Region, regions_of
from tracker.engine.base.dice import read_dice, read_rolled_length
from tracker.engine.base.durations import is_permanent
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.entry.changing import Changing
from tracker.engine.entry.injury_rows import SIDES, InjuryRow, offered_rows, side_in, words_in
from tracker.engine.entry.proposal import Proposal
from tracker.engine.forms.blocks import Text
from tracker.engine.model.sheet import Character
from tracker.engine.simulation.injury_tables import roll_in, shipped_tables, starter_table

_KEPT = ("do", "who", "interrupts", "ago", "secret", "gm_notes")
"""What stays filled in when another row is lit."""
_MOST_REROLLS = 500
_PLAIN_NAMES = (
    "bruise",
    "burn",
    "cut",
    "fever",
    "fracture",
    "gash",
    "graze",
    "scald",
    "slash",
    "sprain",
    "stab",
    "wound",
)


def opens_on_the_list(proposal: Proposal) -> bool:
    """Whether it is an injuring dialog with rows to offer, in which no more than a place has been given yet."""
    said = {key for key in proposal.values if not key.startswith("_")}
    if proposal.values.get(ROLL_NOW) and any(row.roll for row in proposal.campaign.templates):
        return False  # the form rolls on the GM's table, and leaves the row's own dice to the players
    if not proposal.form.picker or isinstance(proposal, Changing) or said - {"do", "who", "location"}:
        return False
    state: WorkingCampaign = WorkingCampaign(proposal.system, proposal.campaign)
    return bool(state.campaign.templates or state.campaign.typed_injuries or shipped_tables(state))


class Picking:
    def __init__(self, proposal: Proposal, randint: Callable[[int, int], int]) -> None:
        self._proposal, self._randint = proposal, randint
        self.text = ""
        self.where = str(proposal.values.get("location") or "")
        """The place that narrows the list."""
        self.shown: list[InjuryRow] = []
        self.lit: InjuryRow | None = None
        """The row that Enter takes. With none, it takes the text as a new name."""
        self.rolls: list[str] = []
        """What was rolled for the lit row."""
        self.reload()

    def reload(self) -> None:
        """Read the tables again, as the campaign has changed."""
        self._state: WorkingCampaign = WorkingCampaign(self._proposal.system, self._proposal.campaign)
        self._rows = offered_rows(self._state)
        self._kinds = {column.key: column.kind for column in self._state.system.table("injuries").columns}
        self.has_starter = bool(starter_table(self._state).rows)
        self.starter_hidden: bool = self._state.campaign.starter_hidden
        self.has_several_tables = len({row.source.label for row in self._rows}) > 1
        self._narrow()

    @property
    def patients(self) -> list[Character]:
        who = self._proposal.form.step.get("who")
        return [self._state.party[person] for person in (who if isinstance(who, list) else [who]) if person]

    @property
    def has_figure(self) -> bool:
        describe = self._state.system.sheets.describe
        return any(sheet.figure and describe(self._state, sheet).has_figure for sheet in self.patients)

    @property
    def location(self) -> str:
        return str(self._proposal.values.get("location") or "")

    @property
    def regions(self) -> tuple[Region, ...]:
        return regions_of(self.location, str(self._proposal.values.get("name") or ""))

    @property
    def new_name(self) -> str:
        """The text, if it could be the name of a new injury."""
        is_listed = any(row.name.casefold() == self.text.casefold() for row in self.shown)
        return "" if is_listed or self._typed_roll() is not None else self.text

    def brief(self, row: InjuryRow) -> Text:
        """What the row costs, in a few words."""
        picker, inputs = self._proposal.form.picker, row.template.inputs
        lengths = (str(value) for key, value in inputs.items() if self._kinds.get(key) == "duration")
        brief = picker.brief(inputs) if picker and picker.brief else Text(" · ".join(lengths), "info")
        shows_its_roll = not brief.text and row.template.roll and not row.source.is_starter
        return Text(f"roll {row.template.roll}", "info") if shows_its_roll else brief

    def search(self, text: str) -> None:
        self.text = text.strip()
        self._narrow()

    def point_at(self, region: Region | None) -> None:
        """Narrow the list to that region. The same region again, or none, widens it. The lit row stays if it can."""
        self.where = region.label if region and region.label != self.where else ""
        self._narrow(self.lit)

    def light(self, row: InjuryRow | None, side: str = "") -> None:
        """Fill in the step from that row, and roll its dice."""
        values = self._proposal.values
        kept = {key: values[key] for key in _KEPT if key in values}
        values.clear()
        self.lit, self.rolls = row, []
        if row:
            location = row.location_at(self.where, side or self._side)
            values |= {"name": row.name, PICKED: row.template.model_dump()} | self._rolled(
                row.template.inputs
            )
        else:
            location = self.where
            values["name"] = self.text if (roll := self._typed_roll()) is None else str(roll)
        values |= kept | ({"location": location} if location else {})
        self._proposal.edit({})

    def roll(self) -> None:
        """Light a row by chance: on the first table shown that has rolls, or else among all the rows that are shown."""
        if self._typed_roll() is not None:
            self.search("")
        if not self.shown:
            return
        row = next((row for row in self.shown if row.template.roll and not row.source.is_starter), None)
        row, told = self._roll_on_the_table_of(row or self.shown[self._random_place(len(self.shown))])
        self.light(row, self._side or SIDES[self._random_place(len(SIDES))])
        self.rolls[:0] = told

    @property
    def _side(self) -> str:
        return side_in(self.text) or side_in(self.where)

    def _random_place(self, count: int) -> int:
        return (self._randint(1, count) - 1) % count

    def _roll_on_the_table_of(self, row: InjuryRow) -> tuple[InjuryRow, list[str]]:
        """Roll again until a row comes up that is shown. A table with no rolls gives the row itself."""
        table, dice = row.source.table, row.source.table.dice
        shown = {id(row.template): row for row in self.shown}
        bands = [(band, shown[id(template)]) for band, template in table.rolled if id(template) in shown]
        for _ in range(_MOST_REROLLS):
            if not dice:
                break
            roll = dice.roll(self._randint)
            if found := next((row for band, row in bands if band.holds(roll)), None):
                return found, [f"{roll} on {dice}"]
        return row, []

    def _rolled(self, inputs: Step) -> Step:
        """The inputs that are dice, with their results."""
        results: Step = {}
        for key, value in inputs.items():
            if self._kinds.get(key) == "duration" and is_permanent(value):
                continue
            if self._kinds.get(key) == "duration" and (length := read_rolled_length(str(value))):
                number, unit = length[0].roll(self._randint), length[1]
                results[key] = f"{number} {unit.removesuffix('s') if number == 1 and unit[1:] else unit}"
                self.rolls.append(f"{results[key]} on {length[0]}")
            elif self._kinds.get(key) == "number" and (dice := read_dice(str(value))):
                results[key] = dice.roll(self._randint)
                self.rolls.append(f"{results[key]} on {dice}")
        return results

    def _typed_roll(self) -> int | None:
        """`35`, or `roll 35` where a bare number means something else."""
        return roll_in(re.sub(r"(?i)^roll\s+", "", self.text))

    def _narrow(self, keep: InjuryRow | None = None) -> None:
        if (roll := self._typed_roll()) is not None:
            self._show_the_rows_for(roll)
            return
        words = words_in(self.text)
        by_words = ((row, row.distance_from(words) if self.text else 0) for row in self._rows)
        ranks = {
            row: (distance, away)
            for row, distance in by_words
            if distance is not None and (words or not self.text)
            if (away := row.distance_at(self.where)) is not None
        }
        self.shown = sorted(ranks, key=ranks.__getitem__)
        self.light(keep if keep in ranks else self._meant())

    def _meant(self) -> InjuryRow | None:
        """The best fit for the text. `Gash` is a name in itself, and is not short for the starter's Gashed flank."""
        if not (self.text and self.shown):
            return None
        is_a_name = self.text.casefold() in _PLAIN_NAMES and self.new_name
        return None if is_a_name and self.shown[0].source.is_starter else self.shown[0]

    def _show_the_rows_for(self, roll: int) -> None:
        """Each table's row is shown, and the first table's is lit. A gap in that one is left for the step to refuse."""
        rolled = {row.source.label: row.source.table for row in self._rows if row.template.roll}
        found: dict[int, str] = {}
        for label, table in rolled.items():
            with suppress(Refusal):
                found[id(table.row_for(roll))] = label
        self.shown = [row for row in self._rows if id(row.template) in found]
        first = next(iter(rolled), None)
        self.light(next((row for row in self.shown if row.source.label == first), None))
