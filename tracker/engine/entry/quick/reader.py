"""Quick entry without its widget: what to show under a typed line, and what Enter does with it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.dice import Dice
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step, Tone
from tracker.engine.base.wording import listed
from tracker.engine.entry.proposal import Proposal
from tracker.engine.entry.quick.entry import completions, understand
from tracker.engine.entry.quick.subjects import why_not
from tracker.engine.model.journal import Line, Paragraph

_MOST_SHOWN = 8
_OPENS: Line = ("info", "Enter opens the dialog.")
_REST_OFFER: Line = (
    "warning",
    "Time that merely passes is not rest. Add “rest”, and the party rests on the way.",
)


class Reply(NamedTuple):
    outcome: tuple[Paragraph, ...] = ()
    """The rolls, and what the steps will do."""
    hints: tuple[Line, ...] = ()
    """What Enter does, or why it does nothing."""
    steps: tuple[Step, ...] = ()
    """What Enter applies: the very steps whose outcome is shown."""
    dialog: Step | None = None
    """What Shift+Enter opens, and Enter too if there are no steps."""
    select: tuple[str, ...] = ()
    completions: tuple[str, ...] = ()

    @property
    def understood(self) -> bool:
        return bool(self.steps or self.dialog or self.select)

    @property
    def shown(self) -> list[Paragraph]:
        return [*self.outcome, *((hint,) for hint in self.hints)]


class Reader:
    def __init__(self, randint: Callable[[int, int], int]) -> None:
        self._randint = randint
        self._rolls: dict[tuple[int, Dice], int] = {}

    def read(self, state: WorkingCampaign, text: str, selected: Sequence[str] = ()) -> Reply:
        """Call it after every key. Dice keep their roll until `forget`, so that typing on changes nothing."""
        if not text.strip():
            return Reply(hints=(_examples(state, selected),))
        offered = tuple(completions(state, text))
        try:
            meaning = understand(state, text, selected, self._roll)
            if meaning.people:
                names = listed((state.party[person].name for person in meaning.people), most=5)
                reply = Reply(hints=(("info", f"Enter selects {names}."),), select=meaning.people)
            else:
                reply = (
                    _one(state, meaning.steps[0]) if len(meaning.steps) == 1 else _all(state, meaning.steps)
                )
            reply = reply._replace(
                outcome=(*((("info", working),) for working in meaning.sums), *reply.outcome)
            )
        except Refusal as refusal:
            reply = Reply(
                hints=(("muted" if refusal.cause == "missing" or offered else "danger", refusal.reason),)
            )
        tab: tuple[Line, ...] = (("info", f"Tab: {listed(offered, 'or', most=5)}"),) if offered else ()
        return reply._replace(hints=(*reply.hints, *tab), completions=offered)

    def forget(self) -> None:
        """Forget the rolls, so that the next line rolls again."""
        self._rolls.clear()

    def _roll(self, place: int, dice: Dice) -> int:
        if (place, dice) not in self._rolls:
            self._rolls[place, dice] = dice.roll(self._randint)
        return self._rolls[place, dice]


def _examples(state: WorkingCampaign, selected: Sequence[str]) -> Line:
    name = state.party[selected[0]].name.split()[0].casefold()[:20] if selected else "ana"
    party = [f"{action.title.casefold()} all" for action in state.system.actions if action.scope == "party"]
    return ("muted", f"Try {listed((f'{name} 5', *party[:1], '+3d', 'the name of any action'), 'or')}.")


def _needs_dialog(proposal: Proposal, step: Step) -> bool:
    """True for a campaign action typed with no values, for a worksheet, and where the GM must choose."""
    only_named = len(step) == 1 and proposal.action.scope == "campaign"
    return only_named or bool(proposal.form.buttons) or proposal.form.open_question


def _one(state: WorkingCampaign, step: Step) -> Reply:
    proposal = Proposal(state.system, state.campaign, step)
    title: Line = ("plain", proposal.form.title)
    if _needs_dialog(proposal, step):
        return Reply(hints=(title, _OPENS), dialog=step)
    if (plan := proposal.usual) is None:
        assert proposal.refusal
        tone: Tone = "plain" if proposal.refusal.cause == "missing" else "warning"
        return Reply(hints=(title, (tone, proposal.refusal.reason), _OPENS), dialog=step)
    act = "Start only" if proposal.run and plan is proposal.start else proposal.form.act
    landing = plan.outcome.stopped_short_of or plan.outcome.campaign.now
    until = f", to {state.when(landing)}" if landing != state.now else ""
    enter: Line = ("info", f"Enter: {act}{until}. Shift+Enter opens the dialog.")
    restless = proposal.action.id == "advance" and proposal.form.step.get("rest") is False
    if plan is proposal.start:
        proposal.start_only()
    hints = (_REST_OFFER, enter) if restless else (enter,)
    return Reply(tuple(proposal.preview(most=_MOST_SHOWN)), hints, plan.steps, step)


def _all(state: WorkingCampaign, typed: Sequence[Step]) -> Reply:
    """Each step is worked out on what those before it leave. Work is started, and the clock is not run for it."""
    steps: list[Step] = []
    outcome: list[Paragraph] = []
    now = state
    for step in typed:
        action, who = state.system.action(step["do"]), step.get("who")
        if isinstance(who, str) and why_not(now, action, who) and not why_not(state, action, who):
            if steps[-1]["do"] == action.id:
                continue  # shared work ends with the first to leave it
            raise Refusal(why_not(now, action, who))
        for person in who if isinstance(who, list) else [who]:
            if person in state.party and action.id not in ("correct", "remove"):
                now.character(person)
            elif person in state.party:
                now.anyone(person)
        proposal = Proposal(state.system, now.campaign, step)
        if _needs_dialog(proposal, step):
            raise Refusal(f"{proposal.form.title} needs its dialog. Give it a line of its own.")
        if proposal.start is None:
            assert proposal.refusal
            about = f" for {state.person(who).name}" if isinstance(who, str) else ""
            raise Refusal(f"{action.title}{about}. {proposal.refusal.reason}", cause=proposal.refusal.cause)
        proposal.start_only()
        steps += proposal.start.steps
        outcome += proposal.preview(most=_MOST_SHOWN)
        now = WorkingCampaign(state.system, proposal.start.outcome.campaign)
    if len(outcome) > _MOST_SHOWN:
        outcome[_MOST_SHOWN:] = [(("muted", f"… and {len(outcome) - _MOST_SHOWN} more"),)]
    return Reply(tuple(outcome), (("info", "Enter applies all of it, as one step to undo."),), tuple(steps))
