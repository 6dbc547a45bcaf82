"""What the window's buttons, keys and menus do: open an action's dialog, or commit steps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from random import getrandbits
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tracker.engine.actions.camp import could_rest
from tracker.engine.actions.fight.ending import has_loose_ends, outlasts_the_fight
from tracker.engine.actions.fight.moving import move_step
from tracker.engine.actions.time import going_on
from tracker.engine.api.action import AnyAction
from tracker.engine.base.durations import DAY, HOUR, parse_duration
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.simulation.clock import next_event
from tracker.engine.simulation.fight.order import is_down, still_to_act
from tracker.engine.views.open_effects import LONG_SKIP, open_effects
from tracker.storage.document import Document
from tracker.ui.care.following import CareFollower
from tracker.ui.view_model import ViewModel
from tracker.ui.window_command import WindowCommand


class _SavedWorksheet(NamedTuple):
    context: object
    """The opening step, the game time and the party. It is offered again only if these are the same."""
    values: Step


class Commands(QObject):
    said = Signal(str, str)
    """A message for the status bar, and its tone."""
    stepped = Signal(str)
    """What was just done, undone or redone."""
    rewritten = Signal()
    """The past was changed, so the GM is done with the journal."""
    heading_changed = Signal()

    def __init__(self, window: QWidget, view_model: ViewModel) -> None:
        super().__init__(view_model)
        self._window, self._view_model, self._session = window, view_model, view_model.session
        self.heading: int | None = None
        """Where the clock was going when a prompt stopped it."""
        self._skip: Step = {}
        """The step that last moved the clock."""
        self._stopped_at = self._session.campaign.now
        self._worksheets: dict[str, _SavedWorksheet] = {}
        self.of_the_window: Sequence[WindowCommand] = ()
        """All that the menus and keys can do, for quick entry to find."""
        self._care = CareFollower(self.open, self.commit)
        view_model.changed.connect(self._forget_a_stale_heading)

    def open(self, step: Step) -> None:
        """Open an action's dialog, filled in with this step. A cancelled worksheet comes back as it was left."""
        from tracker.engine.entry.proposal import Proposal
        from tracker.engine.forms.typed_dice import SEED
        from tracker.ui.dialogs.action import ActionDialog

        campaign, saved = self._session.campaign, self._worksheets.pop(step["do"], None)
        context = (step, campaign.now, [sheet.id for sheet in campaign.party])
        left = saved.values if saved and saved.context == context else None
        proposal = Proposal(self._session.system, campaign, left or {**step, SEED: getrandbits(32)})
        if proposal.refusal and not proposal.form.blocks:
            self.said.emit(proposal.refusal.reason, "warning")
            return
        untouched = None if left else deepcopy(proposal.values)

        def put_aside() -> None:
            if proposal.form.buttons and proposal.values != untouched:
                self._worksheets[step["do"]] = _SavedWorksheet(context, proposal.values)

        def start_afresh() -> None:
            self._worksheets.pop(step["do"], None)
            self.open(step)

        dialog = ActionDialog(self._window, proposal, lambda plan: self.commit(*plan.steps))
        dialog.rejected.connect(put_aside)
        following = self._view_model.changed.connect(lambda: dialog.follow(self._session.campaign))
        dialog.finished.connect(lambda: QObject.disconnect(following))
        if left:
            dialog.offer_fresh_start(start_afresh)
        dialog.open()

    def start(self, action: AnyAction) -> None:
        """Open an action for whoever is selected. A party action is for everyone, unless several are."""
        step: Step = {"do": action.id}
        chosen = self._view_model.selection
        if not chosen and action.scope != "campaign":
            self.said.emit(self.why_not(action), "warning")
            return
        if len(chosen) > 1 and action.scope in ("each", "party"):
            step["who"] = chosen
        elif chosen and action.scope in ("each", "character"):
            step["who"] = chosen[0]
            if self._view_model.state.party[chosen[0]].dead and action.id not in ("correct", "remove"):
                self.said.emit(self.why_not(action), "warning")
                return
        self.open(step)

    def start_for_selection(self, action: AnyAction) -> None:
        """As `start`, from a character's own menu, where a party action too is for those who are selected."""
        if action.scope == "party":
            self.open({"do": action.id, "who": self._view_model.selection})
        else:
            self.start(action)

    def why_not(self, action: AnyAction) -> str:
        """Why an action is of no use for the selected character, or an empty string."""
        current, state = self._view_model.current, self._view_model.state
        if action.scope != "campaign" and current is None:
            return "Add a character first."
        sheet = current.sheet if current and action.scope in ("character", "each") else None
        if sheet and sheet.dead and action.id not in ("correct", "remove"):
            return f"{sheet.name} is dead."
        return action.unavailable(state, sheet) if action.unavailable else ""

    def commit(self, *steps: Step) -> None:
        """`apply`, with a refusal told in the status bar."""
        with self._refusals_in_the_status_bar():
            self.apply(steps)

    @contextmanager
    def _refusals_in_the_status_bar(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.said.emit(refusal.reason, "warning")

    def apply(self, steps: Sequence[Step], label: str = "") -> None:
        """Apply steps as one undo step, and open any prompt that they raise. Raises a Refusal."""
        before, state = self._session.campaign, self._view_model.state
        outcome = self._session.commit(steps, label)
        after = outcome.campaign
        if after.now != before.now or outcome.stopped_short_of is not None:
            self._skip = steps[-1]
            self._head_for(outcome.stopped_short_of)
        if after.fight and after.fight.turn and not before.fight:
            self._view_model.select([after.fight.turn])
        elif len(after.party) > len(before.party):
            self._view_model.select([after.party[-1].id])
        elif (who := steps[0].get("who")) in list(
            self._view_model.characters
        ) and who not in self._view_model.selection:
            self._view_model.select([str(who)])  # so that the next key is about them too
        # For work that was run to its end, the status bar shows the outcome and not the booking.
        news = (entry.as_text(after.calendar) for entry in outcome.entries if entry.at == after.now)
        self.stepped.emit(next(news, outcome.label))
        if any(prompt not in before.prompts for prompt in after.prompts):
            if not self._select_who_owes_a_roll():
                self.open({"do": "answer"})
        elif after.prompts and steps[0]["do"] == "answer":
            self._select_who_owes_a_roll()
        elif after.fight and outlasts_the_fight(state, after.now) and "end_fight" not in steps[-1]:
            self.open({"do": "end_fight"})
        self._care.follow(self._session.system, before, after, steps)

    def _select_who_owes_a_roll(self) -> bool:
        """If all that is asked can be typed on rows of the fight, select the first. Returns whether it can."""
        from tracker.engine.entry.row_answer import rows_that_owe_rolls

        if owing := rows_that_owe_rolls(self._view_model.state):
            self._view_model.select(owing[:1])
        return bool(owing)

    def skip(self, length: str) -> None:
        """Move the clock at once, unless there is something to ask: about a fight, rest on the way, or left-overs."""
        state = self._view_model.state
        if length == "1w":  # the button's week is the calendar's, though a step's is always seven days
            length = f"{state.calendar.days_in_week}d"
        step, seconds = {"do": "advance", "by": length}, parse_duration(length, state.options.round_seconds)
        if state.prompts:
            self.open({"do": "answer"})
        elif (
            outlasts_the_fight(state, state.now + seconds)
            or (seconds >= DAY and could_rest(state, state.now + seconds))
            or (seconds >= LONG_SKIP and any(open_effects(state, sheet) for sheet in state.present()))
        ):
            self.open(step)
        else:
            self.commit(step)

    def next_turn(self) -> None:
        """With a prompt open the turn can pass, but the round cannot end."""
        state = self._view_model.state
        if state.prompts and not any(still_to_act(state)):
            self.open({"do": "answer"})
        else:
            self.commit({"do": "next_turn"})

    def end_fight(self) -> None:
        """End it at once, unless there is something to ask."""
        (self.open if has_loose_ends(self._view_model.state) else self.commit)({"do": "end_fight"})

    def move_in_order(self, person: str, row: int) -> None:
        if step := move_step(self._view_model.state, person, row):
            self.commit(step)

    def toggle_down(self) -> None:
        if current := self._view_model.current:
            down = not is_down(self._view_model.state, current.sheet)
            self.commit({"do": "down", "who": self._view_model.selection, "down": down})

    def next_event(self) -> None:
        state = self._view_model.state
        due = next_event(state)
        if state.prompts:
            self.open({"do": "answer"})
        elif due is not None and (due - state.now > HOUR or outlasts_the_fight(state, due)):
            self.offer_skip_to(due)
        else:
            self.commit({"do": "advance", "next_event": True})

    def offer_skip_to(self, instant: int) -> None:
        self.open({"do": "advance", "to": self._session.campaign.calendar.show(instant)})

    def go_on(self) -> None:
        """Answer what is waiting, or else go on with the skip that it stopped."""
        state = self._view_model.state
        events = (event for sheet in state.party.values() for event in state.events(sheet))
        if state.prompts or self.heading is None:
            self.open({"do": "answer"})
            return
        skip = going_on(self._skip, state.calendar.show(self.heading))
        # One key must not run the clock into a death unseen.
        deadly = any(event.kind == "deadline" and event.at <= self.heading for event in events)
        (self.open if deadly else self.commit)(skip)

    def stay(self) -> None:
        self._head_for(None)

    def undo(self) -> None:
        self._move_in_history(self._session.undo, f"Undone: {self._session.undo_label}")

    def redo(self) -> None:
        self._move_in_history(self._session.redo, f"Redone: {self._session.redo_label}")

    def go_back_to(self, journal_index: int) -> None:
        self._move_in_history(
            lambda: self._session.go_back_to(journal_index), "Gone back. Redo brings each step again."
        )

    def restore(self, backup: Document) -> None:
        """Replace the campaign with a backup, as one undo step. Raises StorageError or a Refusal."""
        self._session.restore(backup)
        self._head_for(None)
        self.stepped.emit(self._session.undo_label)

    def rewrite(self, change: Callable[[], str]) -> None:
        """Run an eraser's change, which returns a message, and open any prompt that it raises."""
        asked = {prompt.subject for prompt in self._session.campaign.prompts}
        with self._refusals_in_the_status_bar():
            self.stepped.emit(change())
            self.rewritten.emit()
        if any(prompt.subject not in asked for prompt in self._session.campaign.prompts):
            self.open({"do": "answer"})

    def remove(self, people: Sequence[str]) -> None:
        if people:
            self.commit(*({"do": "remove", "who": person} for person in people))

    def _move_in_history(self, move: Callable[[], None], done: str) -> None:
        with self._refusals_in_the_status_bar():
            move()
            self.stepped.emit(done)

    def _forget_a_stale_heading(self) -> None:
        """A skip can go on only from where it stopped, which an undo, a restore or a reload may have left."""
        if self.heading is not None and self._session.campaign.now != self._stopped_at:
            self._head_for(None)

    def _head_for(self, instant: int | None) -> None:
        self.heading, self._stopped_at = instant, self._session.campaign.now
        self.heading_changed.emit()
