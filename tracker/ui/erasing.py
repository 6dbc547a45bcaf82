"""What Change and Strike do on a line of the journal."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.entry.changing import Changing, Striking, has_form
from tracker.engine.entry.proposal import Proposal
from tracker.engine.model.journal import Entry, render
from tracker.engine.simulation.replay import OutOfReach
from tracker.session.eraser import Eraser, rewrite_note, trail_to
from tracker.ui.commands import Commands
from tracker.ui.dialogs.action import ActionDialog
from tracker.ui.dialogs.changing import ChangingDialog
from tracker.ui.dialogs.shell import ask
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.menus import item

_MOST_CORRECTIONS = 3


class Erasing:
    def __init__(self, parent: QWidget, view_model: ViewModel, commands: Commands, line: int) -> None:
        self._parent, self._view_model, self._commands = parent, view_model, commands
        self._session, self._line = view_model.session, line
        self._entry = self._session.journal[line]

    def fill(self, menu: QMenu) -> None:
        """Change and Strike, or why they cannot be had and what can be done instead."""
        try:
            trail_to(self._session, self._line)
        except OutOfReach as stop:
            if not self._is_note:
                item(menu, "It cannot be changed or struck.", lambda: None).setEnabled(False)
                item(menu, stop.reason, lambda: None).setEnabled(False)
                for label, correct in self._corrections().items():
                    item(menu, label, correct)
                return
        item(menu, "Change…", self.change)
        item(menu, "Strike…", self.strike)

    def change(self) -> None:
        try:
            eraser = Eraser.at_line(self._session, self._line)
        except OutOfReach as stop:
            self._edit_old_note() if self._is_note else self._explain(stop)
            return
        if has_form(eraser.replay.played[eraser.place]):
            dialog = self._dialog(eraser, Changing)
            dialog.offer_to_strike(lambda: self._dialog(eraser, Striking).open())
            dialog.open()
        else:
            why = "No one dialog holds all that this step did. Strike it and enter it again, or make a correction."
            choices = {**self._corrections(), "Strike…": lambda: self._dialog(eraser, Striking).open()}
            ask(self._parent, "That step cannot be changed", why, choices)

    def strike(self) -> None:
        try:
            self._dialog(Eraser.at_line(self._session, self._line), Striking).open()
        except OutOfReach as stop:
            self._rewrite_note(None) if self._is_note else self._explain(stop)

    @property
    def _is_note(self) -> bool:
        return self._entry.action == "note"

    def _dialog(self, eraser: Eraser, kind: type[Changing]) -> ChangingDialog:
        changing = kind(eraser.replay, eraser.place)

        def commit() -> str:
            assert changing.amendment
            return eraser.commit(changing.amendment)

        return ChangingDialog(self._parent, changing, lambda plan: self._commands.rewrite(commit))

    def _explain(self, stop: OutOfReach) -> None:
        corrections = self._corrections()
        instead = " A correction sets the numbers as they should be today." if corrections else ""
        ask(self._parent, "The eraser cannot reach that line", stop.reason + instead, corrections)

    def _corrections(self) -> dict[str, Callable[[], None]]:
        """For those whom the line is about, and who are still in the campaign."""
        party = self._view_model.state.party
        sheets = [party[person] for person in self._entry.about if person in party][:_MOST_CORRECTIONS]
        return {
            f"Correct {sheet.name}…": partial(self._commands.open, {"do": "correct", "who": sheet.id})
            for sheet in sheets
        }

    def _edit_old_note(self) -> None:
        note, campaign = self._entry, self._session.campaign
        who = next((person for person in note.about if person in self._view_model.state.party), None)
        text = render(note.text, campaign.calendar)
        step = {"do": "note", "text": text, "who": who, "for_players": not note.private}
        proposal = _Rewording(self._session.system, campaign, step)
        ActionDialog(self._parent, proposal, lambda plan: self._rewrite_note(plan.outcome.entries[0])).open()

    def _rewrite_note(self, note: Entry | None) -> None:
        def rewrite() -> str:
            rewrite_note(self._session, self._line, self._entry, note)
            return f"The note is {'changed' if note else 'struck'}."

        self._commands.rewrite(rewrite)


class _Rewording(Proposal):
    def _work_out(self) -> None:
        super()._work_out()
        self.form.title, self.form.act = "Change: Note", "Change it"
