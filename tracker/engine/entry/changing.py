"""The dialog of a past step, without its widgets: the step's own form, and what would differ today."""

from collections.abc import Mapping

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.base.wording import counted, quoted
from tracker.engine.entry.proposal import Plan, Proposal, at_most
from tracker.engine.entry.refilling import with_ids
from tracker.engine.forms.blocks import Choice, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Paragraph
from tracker.engine.simulation.play import Outcome
from tracker.engine.simulation.replay import Amendment, Instead, Played, Replay, UnfitStep
from tracker.engine.simulation.skips import Skip
from tracker.engine.views.comparison import what_differs


def has_form(played: Played) -> bool:
    """Whether one dialog can show it. Work may have the skip to its end after it."""
    first, *rest = played.steps
    return "rows" not in first and all(step["do"] == "advance" for step in rest)


class Changing(Proposal):
    def __init__(self, replay: Replay, place: int, before: Campaign | None = None) -> None:
        self.replay, self.place = replay, place
        self.remedies: dict[int, Instead] = {}
        """What is to become of later steps that no longer fit."""
        self.amendment: Amendment | None = None
        self._was, *self._rest = replay.played[place].steps
        if self._was.get("next_event"):  # which the form has no field for
            heading = Skip(*replay.played[place].record["skip"][0]).heading
            self._was = {"do": "advance", "to": plain_time(heading), "rest": bool(self._was.get("rest"))}
        if self._was["do"] == "advance":  # a new skip's form may tick these by default
            self._was = {"rest": False, "away_rest": False} | self._was
        self._opened: Step | None = None
        before = before or replay.before[place]
        super().__init__(replay.system, before, with_ids(WorkingCampaign(replay.system, before), self._was))

    @property
    def misfits(self) -> list[UnfitStep]:
        return self.amendment.misfits if self.amendment else []

    @property
    def when(self) -> str:
        """`Day 1 08:00, 3 steps ago`."""
        today, back = self.replay.today, self.replay.steps_after(self.place) + 1
        at = today.calendar.about(self.replay.before[self.place].now, today.now)
        how_far = f"{back} steps ago" if back > 1 else "the latest step"
        return f"{at}, {how_far}" if self.system.clock.runs else how_far

    def settle(self, remedies: Mapping[int, Instead]) -> None:
        """Say what becomes of those later steps."""
        self.remedies |= remedies
        self._work_out()

    def start_over(self) -> None:
        self.remedies = {}
        self._work_out()

    def _work_out(self) -> None:
        self.amendment = None
        super()._work_out()
        if self.start is None:
            self.amendment = None
        form = self.form
        form.title, form.act = f"Change: {self.action.title}", "Change it"
        if self.action.id != "note":
            form.say(Text(f"Was: {self.replay.headline(self.place)}", "muted"))
        # The step's own dialog opens with these blank, and so starts at the first box among them.
        for field in sorted(form.required, key=lambda field: isinstance(field, Choice))[:1]:
            form.starts_at = form.starts_at or field.path

    def _attempt(self, step: Step) -> Plan | None:
        try:
            return self._plan([self._edited(step), *self._rest])
        except Refusal as refusal:
            self.refusal = self._in_the_form(refusal)
            return None

    def _edited(self, step: Step) -> Step:
        """The old step with only what the GM has changed, since a form may not show all that a step can hold."""
        opened = self._opened = self._opened or step
        changed = {key: value for key, value in step.items() if key not in opened or opened[key] != value}
        kept = {key: value for key, value in self._was.items() if key in step or key not in opened}
        return kept | changed

    def _plan(self, steps: Instead) -> Plan:
        if steps and steps[0] == self._was:
            raise Refusal("Nothing has been changed yet.", cause="missing")
        self.amendment = self.replay.amended(self.place, steps, self.remedies)
        return Plan(tuple(steps), Outcome(self.amendment.campaign, ""))

    def _with_effects_ended(self, start: Plan) -> Plan:
        """A changed step ends no effect that the old one did not."""
        return start

    def _plan_run(self, start: Plan) -> None:
        """Plan nothing: a changed step keeps the skip that followed it, or the lack of one."""

    def preview(self, most: int = 30) -> list[Paragraph]:
        if (amendment := self.amendment) is None:
            return []
        replay, own = self.replay, amendment.standing.get(self.place)
        differing = what_differs(replay.system, replay.today, amendment.campaign)
        lines: list[Paragraph] = [(("warning", text),) for text in (own.outcome.warnings if own else ())]
        lines.append((("muted", "What differs now:" if differing else "Only the journal differs now."),))
        lines += at_most(most, differing)
        for later in amendment.remedied:
            fate = _fate(replay.played[later].steps, self.remedies[later])
            lines.append((("info", f"{quoted(replay.headline(later))} is {fate}."),))
        upset = len(amendment.remedied) + len(amendment.misfits)
        if standing := replay.steps_after(self.place) - upset:
            which = counted(standing, "other later step" if upset else "later step")
            lines.append((("muted", f"{which} stand{'s' if standing == 1 else ''}."),))
        return lines


def _fate(was: Instead, remedy: Instead) -> str:
    if not remedy:
        return "struck too"
    return "allowed anyway" if remedy[0] == {**was[0], "anyway": True} else "changed too"


class Striking(Changing):
    def _work_out(self) -> None:
        self.form = Form({}, f"Strike: {self.action.title}")
        self.form.act = "Strike this step"
        self.form.say(self.replay.headline(self.place))
        self.start = self._plan(())


class ChangingToo(Changing):
    """Changes a later step that no longer fits after the `first` change. Its plan becomes a remedy of that change."""

    def __init__(self, first: Changing, misfit: UnfitStep) -> None:
        self._first = first
        super().__init__(first.replay, misfit.place, misfit.before)

    def _edited(self, step: Step) -> Step:
        """The step exactly as the form shows it, since what the old step named may no longer be there."""
        return step

    def _plan(self, steps: Instead) -> Plan:
        first = self._first
        assert first.start
        remedies = {**first.remedies, self.place: steps}
        amendment = self.replay.amended(first.place, first.start.steps, remedies)
        for misfit in amendment.misfits:
            if misfit.place == self.place:
                raise misfit.refusal
        self.amendment = amendment._replace(misfits=[], remedied=[])  # those are for the first dialog
        return Plan(tuple(steps), Outcome(amendment.campaign, ""))
