"""The editor's right-hand side: a character to try the draft on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.engine.base.values import Step
from tracker.engine.entry.proposal import Proposal
from tracker.engine.entry.trial import Trial
from tracker.engine.model.journal import Paragraph
from tracker.engine.views.character_view import CharacterView
from tracker.ui.dialogs.action import ActionDialog
from tracker.ui.dialogs.shell import scrolling
from tracker.ui.widgets.basics import Button, Label, column, em, row
from tracker.ui.widgets.flow import Flow
from tracker.ui.widgets.lines import Lines
from tracker.ui.widgets.painting import badge_text


class TrialPanel(QWidget):
    def __init__(self, trial: Trial, catch_up: Callable[[], None]) -> None:
        """`catch_up` must call `follow` with the latest draft."""
        super().__init__()
        self.trial, self._catch_up = trial, catch_up
        self.sheet, self.journal = Lines(), Lines()
        self.sheet.setAccessibleName("Trial character")
        self.sheet.setMinimumHeight(em() * 6)  # or the buttons would move from under the mouse at each injury
        self.journal.setAccessibleName("Trial journal")
        self._note = Label(tone="warning", wrap=True)
        self._again = Button("Start again", self._start_again, "link")
        self._flow = Flow()
        self._buttons: list[Button] = []
        self._offers: list[tuple[str, Callable[[], None]]] = []
        self._behind = False
        page = QWidget()
        page.setObjectName("page")
        page.setLayout(column(self.sheet, self._flow, self._note, self.journal, None))
        heading = row(Label("Try it: nothing here is kept", "muted", "caption"), None, self._again)
        heading.addStrut(self._again.sizeHint().height())
        self.setLayout(column(heading, scrolling(page), gap=0.2))

    def follow(self, rules: Step | None) -> None:
        """Try the rules that this step puts in force. Pass None for a draft with flaws."""
        self._behind = rules is None
        if rules:
            self.trial.follow(rules)
        self._refresh()

    def _refresh(self) -> None:
        trial = self.trial
        self.sheet.show_lines(_described(view) if (view := trial.character()) else [])
        self.journal.show_lines(trial.journal())
        self.journal.setVisible(trial.begun)
        self._again.setVisible(trial.begun)
        self._note.say("It follows the rules as they last worked." if self._behind else trial.trouble)
        self._note.setVisible(bool(self._note.text()))
        self._offers = [(label, partial(self._open, step)) for label, step in trial.offers()]
        if trial.campaign.prompts:
            self._offers.append(("Answer…", partial(self._open, {"do": "answer"})))
        elif trial.state.system.clock.runs:
            self._offers += [
                ("Next event", partial(self._play, {"do": "advance", "next_event": True})),
                ("Advance…", partial(self._open, {"do": "advance"})),
            ]
        for place in range(len(self._buttons), len(self._offers)):
            self._buttons.append(Button("", partial(self._pressed, place)))
            self._flow.addWidget(self._buttons[-1])
        for place, button in enumerate(self._buttons):
            button.relabel(self._offers[place][0] if place < len(self._offers) else "")
            button.setVisible(place < len(self._offers))

    def _pressed(self, place: int) -> None:
        label = self._offers[place][0]
        self._catch_up()
        # Catching up may have moved the offer, or withdrawn it.
        offers = (*self._offers[place : place + 1], *self._offers)
        if run := next((run for text, run in offers if text == label), None):
            run()

    def _open(self, step: Step) -> None:
        proposal = Proposal(self.trial.state.system, self.trial.campaign, step)
        if proposal.refusal and not proposal.form.blocks:
            self.trial.trouble = proposal.refusal.reason
            self._refresh()
        else:
            ActionDialog(self, proposal, lambda plan: self._play(*plan.steps)).open()

    def _play(self, *steps: Step) -> None:
        asked = self.trial.campaign.prompts
        self.trial.play(*steps)
        self._refresh()
        if any(prompt not in asked for prompt in self.trial.campaign.prompts):
            self._open({"do": "answer"})

    def _start_again(self) -> None:
        self.trial.start_again()
        self._refresh()


def _described(view: CharacterView) -> list[Paragraph]:
    about = view.description
    lines: list[Paragraph] = [
        (("plain", view.sheet.name), ("muted", about.stats), ("warning", about.penalty)),
        *((("plain", gauge.text),) for gauge in about.gauges),
        tuple((badge.tone, badge_text(badge)) for badge in about.badges),
    ]
    others = (card for section in about.sections for card in section.cards)
    for card in (*about.injuries, *others, *view.marks):
        name = f"{card.title}, {card.subtitle}" if card.subtitle else card.title
        lines.append(((card.tone, name), ("muted", card.timer.text if card.timer else "")))
    return [kept for line in lines if (kept := tuple(part for part in line if part[1]))]
