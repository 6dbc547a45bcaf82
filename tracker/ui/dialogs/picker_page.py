"""Turns an injuring dialog between its list of injuries and its full form."""

import random
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from tracker.engine.base.wording import listed
from tracker.engine.entry.picking import Picking
from tracker.engine.entry.proposal import Plan, Proposal
from tracker.engine.forms.blocks import Block, Sentence
from tracker.engine.model.journal import Paragraph
from tracker.engine.simulation.play import apply
from tracker.ui import manual
from tracker.ui.blocks.injury_picker import InjuryPickerView
from tracker.ui.widgets.basics import Button, em

_HOW_TO_PICK = "Pick one, roll, or type a name of your own."
_HOW_TO_START = "Type its name. What you type is offered again next time."


class PickerPage:
    def __init__(
        self, dialog: QWidget, proposal: Proposal, commit: Callable[[Plan], None], turn: Callable[[], None]
    ) -> None:
        assert proposal.form.picker
        self._proposal, self._commit = proposal, commit
        self.first_number = proposal.form.picker.first_number
        self.picking = Picking(proposal, random.randint)
        self.is_shown = True
        self.view = InjuryPickerView(
            self.picking,
            numbers_first=bool(self.first_number),
            toggle_starter=self._toggle_starter,
            explain=lambda: manual.read(dialog, manual.INJURY_TABLES),
        )
        self.link = Button("", turn, "link")
        self.link.setAutoDefault(True)
        self.show(True)

    def show(self, shown: bool) -> None:
        self.is_shown = shown
        self.view.list.act = self._proposal.action.title
        self.link.key = "Tab" if shown else ""
        self.link.relabel("Change the details" if shown else "Back to the list")
        if self.view.parent():
            self.view.setVisible(shown)
            self.view.setFocus(Qt.FocusReason.OtherFocusReason)

    @property
    def outcome_height(self) -> int:
        """It is fixed, so that the list keeps its size and place whatever is lit."""
        return em() * 4

    @property
    def dialog_size(self) -> QSize:
        title_and_buttons = em() * 29 // 4
        return QSize(em() * 47, self.view.wanted_height + self.outcome_height + title_and_buttons)

    @property
    def title(self) -> str:
        names = listed((sheet.name for sheet in self.picking.patients), most=3)
        return f"{self._proposal.action.title}: {names}"

    @property
    def blocks(self) -> Sequence[Block]:
        """What is shown of the form under the list."""
        blocks = self._proposal.form.blocks
        return [block for block in blocks if isinstance(block, Sentence) and block.beside_picker]

    def outcome(self) -> list[Paragraph]:
        proposal = self._proposal
        if not (self.picking.lit or self.picking.text):
            return [(("muted", _HOW_TO_PICK if self.picking.shown else _HOW_TO_START),), *proposal.preview()]
        if proposal.refusal and not proposal.start:
            return [
                (("muted" if proposal.refusal.cause == "missing" else "danger", proposal.refusal.reason),)
            ]
        rolled: Paragraph = (("info", f"Rolled {listed(self.picking.rolls)}."),)
        return [*proposal.preview(), *([rolled] if self.picking.rolls else ())]

    def follow(self) -> None:
        if self.is_shown:
            self.picking.reload()
            self.view.show_rows()

    def _toggle_starter(self) -> None:
        step = {"do": "starter_table", "shown": self.picking.starter_hidden}
        self._commit(Plan((step,), apply(self._proposal.system, self._proposal.campaign, [step])))
        self.view.setFocus()
