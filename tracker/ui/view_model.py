"""What the panels show of the open campaign. It is worked out once after each change."""

from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character
from tracker.engine.views.character_view import CharacterView, character_view
from tracker.engine.views.forecast import Forecast
from tracker.engine.views.forecast_cache import ForecastCache
from tracker.engine.views.prognosis import Prognosis
from tracker.session.session import Session

_FORECAST_SLICE = 0.04
"""Seconds spent on forecasts before the window gets a turn. A usual party needs less, and is painted once."""


class ViewModel(QObject):
    changed = Signal()
    """The campaign has changed, or was saved."""
    selection_changed = Signal()
    forecasts_ready = Signal()
    """Forecasts that were still being worked out at `changed` are ready."""

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.session, self.system = session, session.system
        self.state: WorkingCampaign
        self.characters: dict[str, CharacterView] = {}
        self._wanted: list[str] = []
        self._forecasts = ForecastCache()
        self._pending: list[Character] = []
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._go_on_forecasting)
        self._refresh()
        session.listeners.append(self._refresh)

    def stop_following(self) -> None:
        """Call when the session has other rules than those that the panels were made for."""
        self.session.listeners.remove(self._refresh)
        self._later.stop()

    @property
    def selection(self) -> list[str]:
        """The ids of the chosen characters. One who was removed is chosen again if that is undone."""
        chosen = [person for person in self._wanted if person in self.characters]
        first = (
            min(self.characters.values(), key=lambda view: view.triage, default=None) if not chosen else None
        )
        return [first.sheet.id] if first else chosen

    @property
    def current(self) -> CharacterView | None:
        return next((self.characters[person] for person in self.selection), None)

    def select(self, people: list[str]) -> None:
        if people and people != self._wanted:
            self._wanted = people
            self.selection_changed.emit()

    def forecast(self, person: str) -> Forecast | None:
        """The latest forecast. For a moment after a change to a large party, it is the one from before.

        None is made during a fight, where every blow would change it and nobody reads it.
        """
        return None if self.state.fight else self._forecasts.get(person)

    def prognosis(self, person: str) -> Prognosis | None:
        return None if self.state.fight else self._forecasts.prognosis(person)

    @property
    def settled(self) -> bool:
        return not self._pending

    def _refresh(self) -> None:
        self.state = WorkingCampaign(self.system, self.session.campaign)
        self.characters = {sheet.id: character_view(self.state, sheet) for sheet in self.state.party.values()}
        self._wanted = self._wanted or self.selection
        self._forecasts.follow(self.state)
        self._pending = sorted(
            () if self.state.fight else self.state.party.values(), key=lambda sheet: sheet.id in self._wanted
        )
        self._forecast_for_a_while()
        self.changed.emit()

    def _forecast_for_a_while(self) -> None:
        until = perf_counter() + _FORECAST_SLICE
        while self._pending and perf_counter() < until:
            self._forecasts.renew(self._pending.pop())
        if self._pending:
            self._later.start()

    def _go_on_forecasting(self) -> None:
        self._forecast_for_a_while()
        if self.settled:
            self.forecasts_ready.emit()
