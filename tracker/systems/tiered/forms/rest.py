"""The dialogs for Light and Full Rests, and for catching up on them."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.api.work_kind import WorkKind
from tracker.engine.base.prose import format_in_words
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import listed
from tracker.engine.forms.blocks import Row, Text, Tick
from tracker.engine.forms.form import Form
from tracker.engine.simulation.rests import BookNights, BookRest
from tracker.systems.tiered.assumptions import after_resting
from tracker.systems.tiered.model import TIERS, VITALITY, Sheet, WorkingCampaign
from tracker.systems.tiered.options import RestKind
from tracker.systems.tiered.rules import rest as rule


def _hurts(sheet: Sheet) -> Text:
    counts = (f"{count} {tier.title()}" for tier in reversed(TIERS) if (count := len(sheet.in_tier(tier))))
    return Text(", ".join(counts)) if sheet.injuries else Text("None", "muted")


def _spent(sheet: Sheet) -> Text:
    spent = [pool for pool in sheet.pools if pool is not VITALITY and pool.missing(sheet)]
    amounts = ", ".join(f"{pool.missing(sheet)} {pool.label}" for pool in spent)
    return Text(amounts) if spent else Text("Nothing", "muted")


def _afterwards(before: Sheet, after: Sheet) -> Text:
    if len(after.in_tier("grave")) > len(before.in_tier("grave")):
        return _hurts(after)._replace(tone="danger")
    return _hurts(after)._replace(tone="good") if after.penalty > before.penalty else _hurts(after)


def _resters(form: Form, state: WorkingCampaign, kind: RestKind, members: list[tuple[Tick, Sheet]]) -> None:
    rested = after_resting(state, {"do": kind, **form.step})
    rows = (
        Row(
            (
                tick,
                _spent(sheet),
                _hurts(sheet),
                _afterwards(sheet, rested[sheet.id]) if sheet.id in rested else None,
            )
        )
        for tick, sheet in members
    )
    form.grid("", ("Who rests", "Spent", "Injuries", "Afterwards"), rows)


def _light(form: Form, state: WorkingCampaign) -> None:
    members = phrases.taking_part(form, state)
    form.say("Take a Light Rest, starting", *phrases.starting(form, state))
    _resters(form, state, "light_rest", members)


def _full(form: Form, state: WorkingCampaign) -> None:
    members = phrases.taking_part(form, state)
    nights = form.number("nights", "Nights", 1, required=True)
    starts = [rule.unusual_start(state, sheet) for tick, sheet in members if tick.value and sheet.injuries]
    if starts and all(start == starts[0] for start in starts):
        form.defaults = starts[0]
    start = phrases.starting(form, state)
    form.say("Rest for", nights, "night, starting" if nights.value == 1 else "nights, starting", *start)
    _resters(form, state, "full_rest", members)
    resting = (sheet for tick, sheet in members if tick.value)
    early = listed(
        (
            injury.name
            for injury in resting
            if any(rule.too_soon(state, sheet, state.now) for sheet in injury.injuries)
        ),
        most=4,
    )
    if early and start[0].value == "now":
        gap = format_in_words(state.options.shortest_gap)
        form.say(Text(f"Under {gap} since the last: a rest begun now will not count for {early}.", "warning"))


def _catch_up(form: Form, state: WorkingCampaign) -> None:
    form.act = "Credit the rest"
    if not (sheets := phrases.living(state)):
        raise Refusal("Add a character first.")
    everyone = form.number("_everyone", "Full Rests for everyone", hint="0")
    form.say(
        "Everyone here took", everyone, "Full Rests in a row", aside=Text("The clock does not move", "muted")
    )
    rows = []
    for sheet in sheets:
        usual = everyone.value if sheet.present else None
        full = form.under("full_rests").number(sheet.id, f"{sheet.name}'s Full Rests", usual)
        light = form.under("light_rests").number(sheet.id, f"{sheet.name}'s Light Rests")
        rows.append(Row((Text(sheet.name, strong=True), _hurts(sheet), full, light)))
    form.grid("", ("Character", "Injuries", "Full Rests", "Light Rests"), rows)


LIGHT_REST = Action(
    "light_rest",
    "Light Rest",
    BookRest,
    rule.light_rest,
    _light,
    "party",
    "L",
    ("light", "breather"),
    button=True,
    rule="Rest",
)
FULL_REST = Action(
    "full_rest",
    "Full Rest",
    BookNights,
    rule.full_rest,
    _full,
    "party",
    "R",
    ("rest", "sleep"),
    button=True,
    rule="Rest",
)
CATCH_UP = Action(
    "catch_up", "Catch up", rule.CatchUp, rule.catch_up, _catch_up, "campaign", rule="Catching up"
)
WORK = (
    WorkKind("light_rest", rule.finish_light_rest, rule.begin_light_rest),
    WorkKind("full_rest", rule.finish_full_rest, rule.begin_full_rest, rule.break_full_rest),
)
