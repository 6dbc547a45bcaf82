"""The box in which a line is typed on a row of the fight's table. It is read as quick entry reads it."""

from collections.abc import Iterator
from random import randint

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.entry.quick.reader import Reader, Reply
from tracker.engine.entry.row_answer import answered_with, waiting_roll
from tracker.engine.model.display import Description
from tracker.engine.model.journal import Line, Paragraph
from tracker.engine.simulation.play import apply
from tracker.ui.commands import Commands
from tracker.ui.fight.model import Column
from tracker.ui.fight.table import FightTable
from tracker.ui.panels.quick_entry import carry_out
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import em, restyle
from tracker.ui.widgets.keys import ENTER
from tracker.ui.widgets.speech import announce_at_a_pause


def _changes(before: Description, after: Description) -> Iterator[Line]:
    """`14 → 7`, and whatever else is new on the row."""
    for place, (old, new) in enumerate(zip(before.gauges, after.gauges, strict=False)):
        if old.amount != new.amount:
            label = f"{new.label} " if place else ""
            text = f"{label}{old.reading or old.value} → {new.reading or new.value}"
            yield ("good" if new.value > old.value else "danger", text)
    pips = {badge.text: badge.pips.filled for badge in before.badges if badge.pips}
    for badge in after.badges:
        if badge.pips and badge.pips.filled != (filled := pips.get(badge.text, 0)):
            yield (badge.tone, f"{badge.text} {filled} → {badge.pips.filled}")
    had = {card.id for card in before.injuries}
    yield from (("warning", card.title) for card in after.injuries if card.id not in had)


class RowEntry(QLineEdit):
    told = Signal(str, str)
    """All that the line would do, or why it is not understood, and the tone of that. Empty when it closes."""

    def __init__(self, table: FightTable, view_model: ViewModel, commands: Commands) -> None:
        super().__init__(table.viewport(), maxLength=200)
        self._table, self._view_model, self._commands = table, view_model, commands
        self._reader, self._reply = Reader(randint), Reply()
        self.previews: dict[str, Paragraph] = {}
        self.hide()
        self.setAccessibleName("Harm or healing for the selected rows")
        table.fitted.connect(self._place)
        table.typed.connect(self._begin)
        self.textEdited.connect(self._read)
        view_model.changed.connect(self._read)
        view_model.selection_changed.connect(self._read)
        table.verticalScrollBar().valueChanged.connect(self._place)

    def _begin(self, letter: str) -> None:
        if self._table.chosen:
            self._table.scrollTo(self._table.currentIndex())
            self.show()
            self.setFocus()
            self.setText(letter)
            self._read()

    def _read(self) -> None:
        if self.isHidden():
            return
        state, chosen = self._view_model.state, self._table.chosen
        if not (self.text().strip() and state.fight and chosen):
            self._finish()
            return
        self._reply = reply = self._understood(state, chosen)
        self.previews = self._previews(state, reply) if reply.steps else {}
        tone, hint = reply.hints[0]
        own = self.previews.get(chosen[0], ())
        if reply.steps:
            rolls = (line for line, *more in reply.outcome if line[0] == "info" and not more)
            self.previews[chosen[0]] = (*own, *rolls, ("muted", "Enter"))
        else:
            self.previews[chosen[0]] = reply.hints
        whole = "  ".join(text for paragraph in reply.outcome or (reply.hints,) for _, text in paragraph)
        self.setAccessibleDescription(whole or hint)
        announce_at_a_pause(self, whole or hint)
        restyle(self, "faulty", tone == "danger")
        self.told.emit(whole, "danger" if tone == "danger" else "plain")
        self._place()

    def _understood(self, state: WorkingCampaign, chosen: list[str]) -> Reply:
        """A bare number is harm, unless the one selected combatant owes a roll."""
        text = self.text().strip()
        if text.isascii() and text.isdigit() and not chosen[1:] and (roll := waiting_roll(state, chosen[0])):
            return answered_with(state, roll, int(text))
        return self._reader.read(state, self.text(), chosen)

    def _previews(self, state: WorkingCampaign, reply: Reply) -> dict[str, Paragraph]:
        after: WorkingCampaign = WorkingCampaign(
            state.system, apply(state.system, state.campaign, reply.steps).campaign
        )
        chosen, previews = self._table.chosen, {}
        for person, sheet in after.party.items():
            if person in state.party and (person in chosen or sheet is not state.party[person]):
                before = self._view_model.characters[person].description
                changes = tuple(_changes(before, state.system.sheets.describe(after, sheet)))
                unchanged: Paragraph = (("muted", "no change"),) if sheet == state.party[person] else ()
                previews[person] = changes or unchanged
        return previews

    def _place(self) -> None:
        if self.isHidden():
            return
        table = self._table
        cell = table.visualRect(table.currentIndex().siblingAtColumn(Column.STATE))
        needed = self.fontMetrics().horizontalAdvance(self.text()) + em() * 3 // 2
        width = min(max(needed, em() * 4), cell.width() * 2 // 3)
        height = min(cell.height() - 2, em() * 7 // 4)
        self.setGeometry(cell.x() + em() // 2, cell.y() + (cell.height() - height) // 2, width, height)
        table.show_previews(self.previews, width)

    def _finish(self) -> None:
        if self.isHidden():
            return
        if self.hasFocus():
            self._table.setFocus()
        self.hide()
        self._reader.forget()
        self.previews = {}
        self._table.show_previews({}, 0)
        self.told.emit("", "")

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() == Qt.Key.Key_Tab
        ):
            for word in self._reply.completions[:1]:
                self.setText(f"{self.text().rpartition(' ')[0]} {word} ")
                self._read()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        reply = self._reply
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
        elif event.key() not in ENTER:
            super().keyPressEvent(event)  # which leaves ↑ and ↓ to the table, and the line follows them
        elif reply.understood:
            self._finish()
            in_dialog = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            carry_out(reply, self._view_model, self._commands, in_dialog=in_dialog)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self._finish()
