"""A rulebook's data while it is being edited: always checked, and readable however wrong it is."""

from collections.abc import Iterator

from tracker.engine.base.formulas import Formula, FormulaError, Length, parse, parse_length
from tracker.engine.base.values import Json, Path
from tracker.engine.forms.paths import MISSING, put_at, value_at
from tracker.systems.rulebook.editor.comparisons import Comparisons
from tracker.systems.rulebook.editor.labelling import every_label, fault_in_labels, formula_in_labels
from tracker.systems.rulebook.editor.rough_shape import roughly_surveyed
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.check import surveyed
from tracker.systems.rulebook.format.fields import Fault
from tracker.systems.rulebook.format.outline import default_label
from tracker.systems.rulebook.format.scopes import Scope
from tracker.systems.rulebook.format.survey import Survey
from tracker.systems.rulebook.format.writing import as_data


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
        self.built: dict[Path, Comparisons] = {}
        """The tests that were built from choices, as they were last left."""
        self.as_typed: set[Path] = set()
        """The places where the GM would rather type than choose."""
        self._labels = every_label(self.survey)
        """The label of each id that the draft has had, so that a part that was removed can still be named."""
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
        survey, self.faults = roughly_surveyed(self.data)
        self.survey = survey or self.survey
        self._labels |= every_label(self.survey)

    def label_of_gone(self, key: Json) -> str:
        """What to show for a choice that is no longer offered."""
        return f"{self._labels.get(key) or default_label(str(key))} (not here)" if key else "…"

    def faults_in_labels(self) -> list[Fault]:
        names = self.survey.scopes.names
        return [
            fault_in_labels(
                fault, {**self._labels, **names(self.scope(fault.path)).values.labels}, self.typing[1]
            )
            for fault in self.faults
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

    def start_afresh(self) -> None:
        """Forget how things were being typed. Call it when the data has been replaced."""
        self.stop_typing()
        self.built.clear()
        self.as_typed.clear()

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
        text = str(self.get(path, ""))
        read = self.survey.formulas.get(path) or self.survey.lengths.get(path)
        names = self.survey.scopes.names(self.scope(path))
        if not read or read.text != text:
            return formula_in_labels(text, names, self._labels, is_length=False)
        if not read.names:
            return text
        labelled = formula_in_labels(read.by_id, names, {}, is_length=isinstance(read, Length))
        try:
            if isinstance(read, Length):
                same = parse_length(labelled, names, self.survey.beat_units).terms == read.terms
            else:
                same = parse(labelled, names).tree == read.tree
        except FormulaError:
            same = False
        self._stored_as[path, labelled if same else text] = text
        return labelled if same else text
