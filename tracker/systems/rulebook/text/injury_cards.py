"""An injury as it is shown: what it does, how grave it is, and its timer."""

from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Tone
from tracker.engine.base.wording import capitalised, counted, signed
from tracker.engine.model.display import Card, Offer, Stage, Ticks, Timer
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.outline import in_rounds, labels, repeats, usual
from tracker.systems.rulebook.runtime import timers
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.injury_timers import context_of
from tracker.systems.rulebook.runtime.limits import limit_blockers
from tracker.systems.rulebook.runtime.model import Injury, OngoingTimer, Sheet, Wait, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import Rules, rules_of, stage_path
from tracker.systems.rulebook.text import sentences

_MOST_STEPS_SHOWN = 4


def deadline_of(rules: Rules, injury: Injury) -> int | None:
    if injury.deadline is None and injury.after and rules.ends_in_deadline(injury):
        return injury.after.ends_at
    return injury.deadline


def _open_treatments(state: WorkingCampaign, sheet: Sheet, injury: Injury) -> list[str]:
    """The actions for the injury, without those whose limit no wait and no other healer would lift."""
    rules = rules_of(state)

    def is_used_up(key: str) -> bool:
        limit = rules.book.actions[key].limit
        if not limit or "healer" in limit.counted_per:
            return False
        try:
            barred = list(limit_blockers(state, sheet, key, context_of(injury), state.now))
        except (Refusal, KeyError):  # it may depend on the healer or an input
            return False
        return any(blocker.until is None and not blocker.beat for blocker in barred)

    return [key for key in rules.treatments(injury) if not is_used_up(key)]


def _tone(rules: Rules, sheet: Sheet, injury: Injury, *, treatable: bool) -> Tone:
    if injury.deadline is not None:
        return "danger"
    if tone := rules.stage_of(injury).tone:
        return tone
    # A timer stands still while its roll is awaited, and is no less deadly.
    is_asked = any(task.context.injury == injury.id for question in sheet.waiting for task in question.tasks)
    owner = rules.stage_of(injury) if is_asked else injury
    running = [(*stage_path(injury), key, "then") for key in ("every", "after") if getattr(owner, key)]
    running += [(*timer.path, "then") for timer in injury.timers if timer.wait]
    if any(isinstance(effect, effects.Deadline) for effect in rules.reach(*running)):
        return "danger"
    return "warning" if treatable else "plain"


def injury_card(state: WorkingCampaign, sheet: Sheet, injury: Injury) -> Card:
    rules = rules_of(state)
    kind, stage = rules.kind_of(injury), rules.stage_of(injury)
    treatments = _open_treatments(state, sheet, injury)
    tone = _tone(rules, sheet, injury, treatable=bool(treatments))
    kind_label = rules.injuries.get(injury.kind, "")
    subtitle = (
        "" if injury.name.startswith(kind_label) else kind_label,
        rules.stage_label(injury) if len(kind.stages) > 1 else "",
    )
    if (title := rules.title_of(injury)) != injury.name:
        subtitle = (kind_label, "")
    usual_effect = rules.usual_effect(injury.kind) if kind.condition and not kind.stages else stage.effect
    changes = (
        f"{rules.scopes.sheet.get(key, key)} {signed(by)}" for key, by in injury.stage_modifies.items() if by
    )
    card = Card(
        injury.id,
        title,
        " · ".join(filter(None, subtitle)),
        ". ".join(filter(None, (injury.effect, usual_effect, capitalised(", ".join(changes))))),
        tone,
        _path(rules, injury),
        note=_note(state, injury),
        brief=rules.stage_label(injury).lower() if len(kind.stages) > 1 and title == injury.name else "",
        icon=stage.icon or kind.icon,
        is_condition=kind.condition,
    )
    card = _with_timer(state, card, injury)
    if work := next((booking for booking in state.work.of(sheet.id) if booking.injury == injury.id), None):
        until = f"In {state.person(work.workers[0]).name}'s care until {state.when(work.end)}"
        return card._replace(note=f"{until}.", needs=until)
    if treatments:
        offer = Offer(
            rules.action_label(treatments[0]), {"do": treatments[0], "who": sheet.id, "injury": injury.id}
        )
        return card._replace(offer=offer, needs=offer.label)
    return card


def _path(rules: Rules, injury: Injury) -> tuple[Stage, ...]:
    """The injury's stages as a progress path. Empty unless each stage leads on to the next."""
    kind = rules.kind_of(injury)
    if kind.condition or not 1 < len(kind.stages) <= _MOST_STEPS_SHOWN or injury.kind not in rules.linear:
        return ()
    now = list(kind.stages).index(injury.stage)
    names = enumerate(labels(kind.stages).values())
    return tuple(
        Stage(name, "done" if place < now else "now" if place == now else "later") for place, name in names
    )


def _note(state: WorkingCampaign, injury: Injury) -> str:
    rules = rules_of(state)
    entries = rules.kind_of(injury).numbers
    told = [Slot(key, entry).told(injury.numbers.get(key, usual(entry))) for key, entry in entries.items()]
    notes = [f"{', '.join(filter(None, told))}."] if any(told) else []
    if injury.every and rules.stage_of(injury).every:
        does = " ".join(sentences.script(rules, (*stage_path(injury), "every", "then"))[:2])
        does = does[:1].lower() + does[1:]
        notes.append(
            f"Every {_length(state, injury, 'every', injury.every.length).removeprefix('1 ')}: {does}"
        )
    for timer in injury.timers:
        if timer.wait and timer.path in rules.timers:
            does = " ".join(sentences.script(rules, (*timer.path, "then"))[:2])
            notes.append(f"{sentences.timer_clause(rules, timer.path)}: {does}")
    return " ".join(notes)


def _length(state: WorkingCampaign, injury: Injury, key: str, amount: int) -> str:
    rules, wait = rules_of(state), getattr(injury, key)
    if wait.beat:
        return counted(amount, rules.beat_label(wait.beat).lower())
    written = rules.lengths.get((*stage_path(injury), key, "time"))
    return state.length(amount, in_rounds=in_rounds(written))


def _with_ongoing(state: WorkingCampaign, card: Card, timer: OngoingTimer) -> Card:
    """For an injury whose stage has no plain timer to show."""
    rules, wait = rules_of(state), timer.wait
    if wait is None:
        return card
    if wait.beat:
        left = counted(wait.left, rules.beat_label(wait.beat).lower())
    else:
        left = state.length(
            wait.remaining(state.now), in_rounds=in_rounds(rules.lengths.get((*timer.path, "time")))
        )
    text, when = f"next in {left}" if repeats(timer.path) else f"{left} left", ""
    if wait.ends_at is not None:
        when = state.when(wait.ends_at)
    tone: Tone = "danger" if card.tone == "danger" else "info"
    shown = Timer(text, when, min(wait.fraction_left(state.now), 1), tone)
    return card._replace(timer=shown, needs=capitalised(text), when=when)


def _what_repeats(rules: Rules, injury: Injury) -> str:
    reached = rules.reach((*stage_path(injury), "every", "then"))
    return "roll" if any(isinstance(effect, effects.Check) for effect in reached) else "next"


def _with_timer(state: WorkingCampaign, card: Card, injury: Injury) -> Card:
    rules, key = rules_of(state), "after" if injury.after else "every"
    wait: Wait | None = getattr(injury, key)
    if injury.deadline is not None:
        left, at = max(injury.deadline - state.now, 0), state.when(injury.deadline)
        timer = Timer(
            f"{state.length(left)} left" if left else "Out of time", state.at(injury.deadline), 0, "danger"
        )
        return card._replace(timer=timer, needs="Your ruling", when=f"by {at}", brief=timer.text.lower())
    if wait is None and (running := [timer for timer in injury.timers if timer.wait]):
        return _with_ongoing(state, card, min(running, key=lambda timer: repeats(timer.path)))
    if wait is None:
        return card._replace(needs="Stays until it is ended")
    remaining, heals = wait.remaining(state.now), timers.outlook(rules, injury, key)[0] == "recovery"
    left_text = _length(state, injury, key, remaining)
    when = "" if wait.ends_at is None else state.day_when(wait.ends_at) if heals else state.when(wait.ends_at)
    fraction = min(wait.fraction_left(state.now), 1)
    tone: Tone = "danger" if card.tone == "danger" else "info" if heals else "warning"
    text = f"{left_text} left" if key == "after" else f"{_what_repeats(rules, injury)} in {left_text}"
    if wait.on_turn and state.fight and remaining <= state.round_seconds and rules.moment_of(injury, key):
        text = "on their next turn" if key == "every" else "until their next turn"
        left_text = "1 round"
    timer = Timer(text, when, 1 - fraction if heals else fraction, tone)
    if key == "after":
        card = card._replace(
            brief=(f"dies in {left_text}" if remaining else "out of time")
            if rules.ends_in_deadline(injury)
            else left_text
        )
    card = card._replace(timer=timer)
    if heals and key == "after" and (wait.beat or DAY <= wait.length <= 60 * DAY):
        unit, name = (1, f"{rules.beat_label(wait.beat)}s") if wait.beat else (DAY, "Days")
        card = card._replace(
            ticks=Ticks(name, min(wait.done(state.now) // unit, 60), min(-(-wait.length // unit), 60))
        )
    return card._replace(needs=capitalised(text), when=when and f"{'' if heals else 'by '}{when}")
