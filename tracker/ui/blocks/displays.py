"""The parts of a form that are only read or pressed: words, buttons, gauges, budgets and a refusal."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Tone
from tracker.engine.entry.proposal import Remedy
from tracker.engine.forms import blocks
from tracker.engine.model.display import Badge
from tracker.ui.blocks.fields import Edit, shortened
from tracker.ui.widgets.basics import Button, Label, column, plain_tip, row
from tracker.ui.widgets.painting import Ink, Style
from tracker.ui.widgets.speech import announce_at_a_pause


class Words(Label):
    def __init__(self, *, wrap: bool = False, style: Style = "body") -> None:
        super().__init__(style=style, wrap=wrap)
        self._usual = style

    def show_part(self, part: blocks.Text) -> None:
        text = shortened(part.text, 600 if self.wordWrap() else 64)
        self.say(text, part.tone, "strong" if part.strong else self._usual)
        self.setToolTip(plain_tip(part.text) if text != part.text else "")


class FormButton(Button):
    def __init__(self, part: blocks.Button, edit: Edit) -> None:
        super().__init__(
            part.label,
            lambda: edit(self.part.change()),
            "link" if part.link else "quiet" if len(part.label) == 1 else "plain",
        )
        self.part = part
        if part.key:
            self.bind(part.key)
        self._usual_focus = self.focusPolicy()

    def show_part(self, part: blocks.Button) -> None:
        self.part = part
        self.setFocusPolicy(self._usual_focus if part.tab_stop else Qt.FocusPolicy.NoFocus)
        self.relabel(part.label)
        self.setToolTip(plain_tip(part.hint))
        self.setAccessibleName(part.hint if len(part.label) == 1 else part.label)


class Toggle(Button):
    """Unfolds details or a long grid, or rolls the dice of the box before it."""

    def show_part(self, label: str) -> None:
        self.relabel(label)


class MeterView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._meter: blocks.Meter | None = None

    def show_part(self, meter: blocks.Meter) -> None:
        self._meter = meter
        self.setAccessibleName(f"{meter.name}: {meter.gauge.text}")
        self.setFixedHeight(Ink(self.font()).em * 15 // 8)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._meter is None:
            return
        name, gauge = self._meter
        with QPainter(self) as painter:
            ink, right, level = Ink(self.font(), painter), self.width(), gauge.text
            room = (
                right - ink.text(0, 0, name, style="strong", most=right // 3) - ink.width(level) - ink.em * 2
            )
            if gauge.note and room > ink.em * 3:
                tone: Tone = "warning" if gauge.marked else "muted"
                right -= ink.text(right, 0, gauge.note, tone, most=room, right=True) + ink.em * 2 // 3
            ink.text(right, 0, level, most=self.width() * 3 // 5, right=True)
            ink.gauge(QRect(0, ink.em * 4 // 3, self.width(), ink.em * 3 // 7), gauge)


class Budgets(QWidget):
    """Pills at the right of a grid's title, in as many rows as they need."""

    def __init__(self) -> None:
        super().__init__()
        self._badges: tuple[Badge, ...] = ()
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_part(self, badges: tuple[Badge, ...]) -> None:
        self._badges = badges
        self.setAccessibleName(", ".join(badge.text for badge in badges))
        self.updateGeometry()
        self.update()

    def _natural_width(self) -> int:
        ink = Ink(self.font())
        return sum(ink.pill_width(badge) + ink.em // 3 for badge in self._badges)

    def sizeHint(self) -> QSize:
        width = min(self._natural_width(), Ink(self.font()).em * 40)
        return QSize(width, self.heightForWidth(width))

    def heightForWidth(self, width: int) -> int:
        return Ink(self.font()).pills(0, 0, width, self._badges)

    def paintEvent(self, event: QPaintEvent) -> None:
        left = max(self.width() - self._natural_width(), 0)
        with QPainter(self) as painter:
            Ink(self.font(), painter).pills(left, 0, self.width() - left, self._badges)


class RefusalView(QWidget):
    """Why the step is refused, and the ways round it."""

    _REMEDIES: dict[Remedy, tuple[str, str]] = {
        "queue": ("Queue it", "Q"),
        "interrupt": ("Break off what they are doing", "B"),
        "anyway": ("Allow anyway", "A"),
    }

    def __init__(self, choose: Callable[[Remedy | None], None]) -> None:
        super().__init__()
        self.reason = Label(wrap=True)
        self.buttons: dict[Remedy, Button] = {}
        for remedy, (label, letter) in self._REMEDIES.items():
            button = self.buttons[remedy] = Button(label)
            button.setCheckable(True)
            button.bind(f"Alt+{letter}")
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda on, remedy=remedy: choose(remedy if on else None))
        self.setLayout(column(self.reason, row(*self.buttons.values(), None), gap=0.3))

    def show_part(self, part: tuple[Refusal, Remedy | None]) -> None:
        refusal, chosen = part
        self.reason.say(f"▲ {shortened(refusal.reason, 400)}", "warning" if chosen else "danger")
        announce_at_a_pause(self, self.reason.text())
        for remedy, button in self.buttons.items():
            button.setVisible(refusal.overridable if remedy == "anyway" else refusal.cause == "busy")
            button.setChecked(remedy == chosen)
        self.updateGeometry()  # now, for the dialog is about to be fitted
