"""A dialog without its widgets: the form as it is filled in, and what applying it would do."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Literal, NamedTuple, TypeAlias

from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.dice import read_rolled_length
from tracker.engine.base.durations import format_duration
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Path, Step, Tone
from tracker.engine.base.wording import listed
from tracker.engine.entry.care_run import deadlines_passed, end_of_run
from tracker.engine.forms.blocks import Choice, Text, Typed
from tracker.engine.forms.care_board import CareBoard
from tracker.engine.forms.form import Form
from tracker.engine.forms.paths import put_at
from tracker.engine.model.campaign import Campaign, Work
from tracker.engine.model.journal import Entry, Line, Paragraph, render
from tracker.engine.simulation.captions import prompt_line, whose_work, work_line
from tracker.engine.simulation.play import Outcome, apply
from tracker.engine.simulation.rests import UNEVENTFUL_NIGHT
from tracker.engine.views.open_effects import ask_before_work

Remedy: TypeAlias = Literal["anyway", "queue", "interrupt"]
_SECRETS = "Secrets stay off the players' copies and screen, but their pools and penalties stay true."


class Plan(NamedTuple):
    """Steps that are committed together, and their outcome."""

    steps: tuple[Step, ...]
    outcome: Outcome


class Proposal:
    def __init__(self, system: System, campaign: Campaign, step: Step) -> None:
        self.system, self.campaign = system, campaign
        self.action = system.action(step["do"])
        self.values = deepcopy(step)
        self._remedy: tuple[str, Remedy] | None = None
        self.form: Form
        self.refusal: Refusal | None = None
        """Why the step as filled in is refused. It stays set while a remedy gets round it."""
        self.start: Plan | None = None
        """The step alone, or None if it cannot be applied."""
        self.run: Plan | None = None
        """For work: the step, and then the clock run to the work's end."""
        self.passes: list[str] = []
        """The deadlines and treatment windows that the run would pass. A skip passes no deadline."""
        self._work_out()

    def edit(self, changes: Mapping[Path, Json]) -> None:
        for path, value in changes.items():
            put_at(self.values, path, deepcopy(value))
        self._work_out()

    def follow(self, campaign: Campaign) -> None:
        """Keep what is filled in, and work it out for another version of the campaign."""
        self.campaign = campaign
        self._work_out()

    @property
    def remedy(self) -> Remedy | None:
        """How the GM chose to get round the refusal. It lapses when another refusal takes that one's place."""
        return (
            self._remedy[1]
            if self._remedy and self.refusal and self._remedy[0] == self.refusal.reason
            else None
        )

    def choose(self, remedy: Remedy | None) -> None:
        self._remedy = (self.refusal.reason, remedy) if remedy and self.refusal else None
        self._work_out()

    @property
    def usual(self) -> Plan | None:
        """What a typed line does: it runs the clock, unless that would pass a deadline or others are at work."""
        others_at_work = self.campaign.fight or any(work.begun for work in self.campaign.work)
        return self.start if self.run is None or self.passes or others_at_work else self.run

    @property
    def main(self) -> Plan | None:
        """What a dialog's main button does: all of the work, but in a fight, where rounds move the clock."""
        return self.start if self.campaign.fight else self.run or self.start

    @property
    def other(self) -> Plan | None:
        """Whichever of starting and running the clock `main` does not."""
        return self.start if self.main is self.run else self.run or self.start

    def start_only(self) -> None:
        """Give up running the clock to the work's end, so that the preview is of the step alone."""
        if self.run:
            self.run, self.passes = None, []

    def _work_out(self) -> None:
        self.form = Form(self.values, self.action.title)
        self.refusal, self.start, self.run, self.passes = None, None, None, []
        try:
            self.action.form(self.form, WorkingCampaign(self.system, self.campaign))
        except Refusal as refusal:
            self.refusal = refusal
            return
        step = {"do": self.action.id, **self.form.step}
        if step.get("secret") or step.get("secret_deadline"):
            self.form.say(Text(_SECRETS, "muted"))
        self.start = self._attempt(step)
        if self.remedy:
            self.start = self._attempt(
                step | ({"anyway": True} if self.remedy == "anyway" else {"if_busy": self.remedy})
            )
        blanks = [field for field in self.form.required if field.value is None]
        if self.start and blanks:
            self.start, self.refusal = None, _still_needed(blanks[0])
        if self.start and self.action.id == "advance":
            self.passes = _events_until(
                WorkingCampaign(self.system, self.campaign), self.start.outcome.campaign.now, ("window",)
            )
        elif self.start:
            self.start = self._with_effects_ended(self.start)
            self._plan_run(self.start)

    def _with_effects_ended(self, start: Plan) -> Plan:
        """Before long work, ask about effects that have no end, and add the steps that end the ticked ones."""
        booked: WorkingCampaign = WorkingCampaign(self.system, start.outcome.campaign)
        if not (endings := ask_before_work(self.form, booked, self.campaign)):
            return start
        steps = (*start.steps, *endings)
        return Plan(steps, apply(self.system, self.campaign, steps)._replace(label=start.outcome.label))

    def _attempt(self, step: Step) -> Plan | None:
        try:
            return Plan((step,), apply(self.system, self.campaign, [step]))
        except Refusal as refusal:
            self.refusal = self._in_the_form(refusal)
            return None

    def _in_the_form(self, refusal: Refusal) -> Refusal:
        """Reword a step's refusal with the form's own paths and labels."""
        path = self.form.locate(refusal.field)
        # The fault may be in a whole row of boxes, or in one item of a box's list.
        at_fault = [
            field for field in self.form.fields if path and field.path[: len(path)] == path[: len(field.path)]
        ]
        for field in at_fault:
            if isinstance(field, Choice) and field.required and field.value is None:
                return _still_needed(field)
        box = next((field for field in at_fault if isinstance(field, Typed)), None)
        if box and box.value is None and refusal.complaint and refusal.cause == "missing":
            return _still_needed(box)
        unrolled = box and box.kind == "duration" and read_rolled_length(box.text)
        reason = refusal.reason
        if box and refusal.complaint:
            reason = f"{box.subject or box.label} {refusal.complaint}."
        return Refusal(reason, path, "missing" if unrolled else refusal.cause)

    def _plan_run(self, start: Plan) -> None:
        booked, known = start.outcome.campaign, {work.id for work in self.campaign.work}
        end = max((work.last_end for work in booked.work if work.id not in known), default=None)
        if end is None or booked.prompts:
            return
        board = next((block for block in self.form.blocks if isinstance(block, CareBoard)), None)
        if (
            board
            and (end := end_of_run(self.system, self.campaign, booked, start.steps[0], end)) == booked.now
        ):
            return
        skip = {"do": "advance", "to": plain_time(end)}
        try:
            ran = apply(self.system, booked, [skip])
        except Refusal:
            return
        first = start.outcome
        outcome = ran._replace(
            label=first.label, entries=first.entries + ran.entries, warnings=first.warnings
        )
        self.run = Plan((*start.steps, skip), outcome)
        ahead: WorkingCampaign = WorkingCampaign(self.system, booked)
        self.passes = (
            deadlines_passed(board, end) if board else _events_until(ahead, end, ("deadline", "window"))
        )

    def preview(self, most: int = 30) -> list[Paragraph]:
        """The outcome, with its arithmetic. Warnings and the stop come first, so that they are always in view."""
        plan = self.run or self.start
        if plan is None:
            return []
        alerts: list[Line] = [("warning", text) for text in plan.outcome.warnings]
        alerts += self._stop(plan.outcome)
        alerts += [("warning", f"On the way, {text}") for text in self.passes]
        if self.run is None and (heading := plan.outcome.stopped_short_of) is not None:
            beyond = _events_until(
                WorkingCampaign(self.system, plan.outcome.campaign), heading + 1, ("deadline",)
            )
            alerts += [("danger", f"If you go on, {text}") for text in beyond]
        told = self.start if self.form.shows_results and self.start else plan
        entries = [entry for entry in told.outcome.entries if entry.action != UNEVENTFUL_NIGHT]
        if told.outcome.campaign.now > self.campaign.now:
            entries = entries[:-1]  # the line that logs the skip; the button says as much
        going_on = list(self._going_on(plan.outcome)) if self.action.id == "advance" else []
        if not (alerts or entries or going_on):
            return [(("muted", "Nothing falls due on the way."),)]
        return [
            *at_most(most // 2, [(alert,) for alert in alerts]),
            *(self._entry_paragraph(entry, plan.outcome.campaign) for entry in entries[:most]),
            *_count_of_the_rest(len(entries) - most),
            *at_most(most // 2, going_on),
        ]

    def _going_on(self, outcome: Outcome) -> Iterator[Paragraph]:
        """Rests that a skip runs into but not out of. They write no journal line, yet the time counts."""
        after: WorkingCampaign = WorkingCampaign(self.system, outcome.campaign)
        for work in after.work.values():
            if work.is_rest and work.begun and work.start < after.now < work.end:
                rested = format_duration(after.now - max(work.start, self.campaign.now))
                yield (
                    ("plain", f"{work_line(after, work)}, as booked"),
                    ("good", f"Rested on the way: {rested}"),
                    ("muted", f"ends {after.calendar.about(work.end, self.campaign.now)}"),
                )

    def _entry_paragraph(self, entry: Entry, after: Campaign) -> Paragraph:
        calendar, now = after.calendar, self.campaign.now
        timed = entry.at != now and self.system.clock.runs
        when: Paragraph = (("muted", calendar.about(entry.at, now)),) if timed else ()
        consequences = ((tone, render(words, calendar, now)) for tone, words in entry.lines)
        return (*when, ("plain", render(entry.text, calendar, now)), *consequences)

    def _stop(self, outcome: Outcome) -> Iterator[Line]:
        state: WorkingCampaign = WorkingCampaign(self.system, outcome.campaign)
        at = outcome.campaign.calendar.about(state.now, self.campaign.now)
        results: dict[str, list[Work]] = {}
        for prompt in state.prompts:
            if prompt in self.campaign.prompts:
                continue
            if state.now == self.campaign.now:
                yield ("warning", prompt_line(state, prompt))
            elif prompt.work:
                results.setdefault(state.work[prompt.work].title, []).append(state.work[prompt.work])
            else:
                tone: Tone = "warning" if prompt.kind == "reminder" else "danger"
                yield (tone, f"The clock stops at {at}. {prompt_line(state, prompt)}")
        if results:
            asked = listed(whose_work(state, alike) for alike in results.values())
            what = "result" if sum(map(len, results.values())) == 1 else "results"
            yield ("info", f"The clock stops at {at} for the {what} of {asked}.")


def _events_until(state: WorkingCampaign, end: int, kinds: tuple[str, ...]) -> list[str]:
    """The events of those kinds from now until `end`, but for those that have their prompt already."""
    asked = {prompt.injury for prompt in state.prompts if prompt.injury}
    events = [
        (event.at, f"{sheet.name}: {event.text} ({state.when(event.at)})")
        for sheet in state.party.values()
        for event in state.events(sheet)
        if event.kind in kinds and state.now <= event.at < end and event.injury not in asked
    ]
    return [text for _, text in sorted(events)]


def _still_needed(field: Typed | Choice) -> Refusal:
    if isinstance(field, Choice):
        wanted = (
            f"choose {listed((label for value, label in field.options if value is not None), 'or', most=5)}"
        )
    else:
        wanted = "type it, or roll" if field.dice else "still to be filled in"
    return Refusal(f"{field.label}: {wanted}.", field.path, "missing")


def at_most(most: int, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """The first paragraphs, and a line that counts the rest."""
    return [*paragraphs[:most], *_count_of_the_rest(len(paragraphs) - most)]


def _count_of_the_rest(number: int) -> list[Paragraph]:
    return [(("muted", f"… and {number} more"),)] if number > 0 else []
