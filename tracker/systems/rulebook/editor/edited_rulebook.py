"""A rulebook's data while it is being edited: always checked, and readable however wrong it is."""

import re
from collections.abc import Iterator
from copy import deepcopy

from tracker.engine.base.formulas import Formula, FormulaError, Length, parse, parse_length
from tracker.engine.base.values import Json, Path
from tracker.engine.forms.paths import MISSING, put_at, value_at
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.check import surveyed
from tracker.systems.rulebook.format.fields import Fault
from tracker.systems.rulebook.format.loading import BadRulebook, shaped
from tracker.systems.rulebook.format.scopes import Scope
from tracker.systems.rulebook.format.survey import Survey
from tracker.systems.rulebook.format.writing import as_data

_STAND_INS = ("?", "", 1)
_BEST_AS_IDS = ("pool", "max_pool", "min_pool")
_NAME = re.compile(r"(?<![\w.])[a-z][a-z0-9_.]*")


def roughly_shaped(data: Json) -> tuple[Rulebook | None, tuple[Fault, ...]]:
    """The rulebook with a stand-in for each value of the wrong kind, so that the rest can still be checked."""
    data, first = deepcopy(data), tuple[Fault, ...]()
    for stand_in in (*_STAND_INS, None):
        try:
            return shaped(data), first
        except BadRulebook as refusal:
            first = first or refusal.faults
            for path in (fault.path for fault in refusal.faults):
                if isinstance(value_at(data, path), str | int):
                    put_at(data, path, stand_in)
    return None, first


class EditedRulebook:
    def __init__(self, book: Rulebook) -> None:
        self.data: dict[str, Json] = as_data(book)
        self.typing: tuple[Path, str] = ((), "")
        """The formula that was last typed, as it was typed. The data has its names as ids."""
        self.survey: Survey = surveyed(book)
        self.sound = self.survey
        """The latest survey that found no faults."""
        self.open_row: Path = ()
        """The one row of a long table that is shown as a form."""
        self.faults: list[Fault] = list(self.survey.faults)
        self._unread: set[str] = set()
        """The formulas typed so far. Their labels are turned into ids once they parse."""
        self._stored_as: dict[tuple[Path, str], str] = {}
        """Each formula's stored text, by its displayed text, so that retyping it changes nothing."""

    def get(self, path: Path, default: Json = None) -> Json:
        value = value_at(self.data, path)
        return default if value is MISSING else value

    def put(self, path: Path, value: Json) -> None:
        put_at(self.data, path, value)

    def drop(self, path: Path) -> None:
        if value_at(self.data, path) is not MISSING:
            del self.get(path[:-1])[path[-1]]

    def check(self) -> None:
        """Call after each change."""
        self._survey()
        if typed := [(path, read) for path, read in self._respellable() if read.text in self._unread]:
            for path, read in typed:
                self.put(path, read.by_id)
            self._survey()
        if self.survey.needs_format_2 and self.data["format"] == 1:
            self.data["format"] = 2
            self._survey()
        if not self.faults:
            self.sound = self.survey

    def _survey(self) -> None:
        book, misshapen = roughly_shaped(self.data)
        if book:
            self.survey = surveyed(book)
        known = {fault.path for fault in misshapen}
        self.faults = [
            *misshapen,
            *(fault for fault in self.survey.faults if book and fault.path not in known),
        ]

    # Formulas are stored by id, which outlasts a change of label, and are shown by label.

    def scope(self, path: Path) -> Scope:
        return self.survey.scope_at.get(path, Scope())

    def type_formula(self, path: Path, text: str) -> None:
        self.typing = (path, text)
        self._unread.add(text.strip())
        self.put(path, self._stored_as.get((path, text), text))

    def stop_typing(self) -> None:
        self.typing = ((), "")
        self._stored_as.clear()

    def spell_by_id(self, key: str) -> None:
        """Rewrite the formulas that name that part to use its id. Call it before the part's label changes."""
        for path, read in list(self._respellable()):
            if any(key in name for name in read.names):
                self.put(path, read.by_id)

    def _respellable(self) -> Iterator[tuple[Path, Formula | Length]]:
        for reads in (self.survey.formulas, self.survey.lengths):
            for path, read in reads.items():
                if read.by_id != read.text and str(self.get(path, "")).strip() == read.text:
                    yield path, read

    def shown(self, path: Path) -> str:
        """The formula with labels for ids, where that reads back as the very same."""
        if path == self.typing[0]:
            return self.typing[1]
        text: str = self.get(path, "")
        read = self.survey.formulas.get(path) or self.survey.lengths.get(path)
        if not read or read.text != text or not read.names:
            return text
        names = self.survey.scopes.names(self.scope(path))

        def label(found: re.Match[str]) -> str:
            named = found[0] in read.names and found[0] not in _BEST_AS_IDS
            name = names.values.labels.get(found[0], found[0]) if named else found[0]
            before_a_unit = isinstance(read, Length) and read.by_id[found.end() :].strip().isalpha()
            return f"({name})" if " " in name and before_a_unit else name

        labelled = _NAME.sub(label, read.by_id)
        try:
            if isinstance(read, Length):
                same = parse_length(labelled, names, self.survey.beat_units).terms == read.terms
            else:
                same = parse(labelled, names).tree == read.tree
        except FormulaError:
            same = False
        self._stored_as[path, labelled if same else text] = text
        return labelled if same else text
