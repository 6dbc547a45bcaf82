"""Long work done in slices between events, so that the window stays alive and the work can be stopped."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QDeadlineTimer, QObject, QTimer, Signal

from tracker.engine.base.refusal import Refusal
from tracker.ui.paper.galley import Steps, T

_SLICE_MS = 40


class Job(QObject):
    """Runs one thing at a time. What fits in the first slice is done before `start` returns."""

    progressed = Signal(float)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: tuple[Steps[Any], Callable[[Any], None]] | None = None
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._work)

    def start(self, steps: Steps[T], done: Callable[[T], None], *, at_once: bool = False) -> None:
        self.stop()
        self._running = steps, done
        self._work(at_once=at_once)

    def stop(self) -> None:
        self._timer.stop()
        if self._running:
            self._running[0].close()
        self._running = None

    def _work(self, *, at_once: bool = False) -> None:
        assert self._running
        steps, done = self._running
        deadline = QDeadlineTimer(_SLICE_MS)
        try:
            fraction = next(steps)
            while at_once or not deadline.hasExpired():
                fraction = next(steps)
        except StopIteration as end:
            self._running = None
            done(end.value)
        except Refusal as refusal:
            self._running = None
            self.failed.emit(refusal.reason)
        else:
            self._timer.start()
            self.progressed.emit(fraction)
