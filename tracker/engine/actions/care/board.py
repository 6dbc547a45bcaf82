"""Puts a draft of the care plan into words, as the form of its dialog."""

from collections import defaultdict
from collections.abc import Iterator

from tracker.engine.actions import phrases
from tracker.engine.actions.care.draft import LEFT_OUT, CareDraft
from tracker.engine.actions.care.rows import NOBODY, PLACE, PlanRow
from tracker.engine.actions.care.step import NOBODY_NEEDS_CARE
from tracker.engine.api.care import CareRules, Stake
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import MINUTE
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_LIST, Json, Path, Tone
from tracker.engine.base.wording import counted
from tracker.engine.forms.blocks import Button, Choice, Field, Option, Text, Typed
from tracker.engine.forms.care_board import Bar, CareBoard, CareRow, Deadline, Lane
from tracker.engine.forms.form import Form
from tracker.engine.model.display import Badge
from tracker.engine.views.care.needs import unattended_deadlines, why_unfit

_TONES: dict[Stake, Tone] = {
    Stake.LIFE: "danger",
    Stake.LASTING_HARM: "warning",
    Stake.WINDOW: "info",
    Stake.RECOVERY: "muted",
}
_PLACES = (Option(None, "As planned"), Option(-1, "First"), Option(MAX_LIST + 1, "Last"))
_MOST_ALERTS = 4
_MOST_UNFIT = 4


def care_plan_form(rules: CareRules, form: Form, state: WorkingCampaign) -> None:
    draft = CareDraft(rules, form, state)
    if not draft.rows:
        raise Refusal(NOBODY_NEEDS_CARE)
    people = phrases.named((*state.present(), *state.campaign.outsiders))
    healers = (*people, Option({}, "An outside healer"), Option(NOBODY, "Nobody"))
    rows = tuple(_row(state, row, healers) for row in draft.rows)
    for shown, row in zip(rows, draft.rows, strict=True):
        form.fields.extend(filter(None, (shown.healer, shown.start)))
        form.fields.extend(_named(part, shown.patient) for part in row.fields)
    form.fixed("treatments", draft.steps_to_try())
    form.act = "Carry out the plan"
    form.blocks.append(
        CareBoard(
            tuple(_alerts(state, draft)),
            _outside_help(draft),
            tuple(_budgets(state, rules, draft)),
            tuple(_lanes(state, draft)),
            tuple(_deadlines(state, draft)),
            rows,
            tuple(_unmet(state, draft)),
        )
    )


def _named(part: Field, patient: str) -> Field:
    """So that the dialog can say whose roll is missing."""
    is_missing = isinstance(part, Typed | Choice) and part.required and part.value is None
    return part._replace(label=f"{part.label} for {patient}") if is_missing else part


def _by(state: WorkingCampaign, row: PlanRow) -> str:
    need = row.need
    return need.by or (state.when(state.now + need.deadline.lowest) if need.deadline else "")


def _row(state: WorkingCampaign, row: PlanRow, healers: tuple[Option, ...]) -> CareRow:
    need, given = row.need, row.healer != NOBODY
    healer = {} if isinstance(row.healer, dict) else row.healer
    candidate = need.candidates.get(healer) if isinstance(healer, str) else None
    start, starts = None, "now" if given else ""
    if given and need.length:
        start = Choice((*row.path, PLACE), "Start", row.values.get(PLACE), _PLACES)
        if wait := round(row.span[0]):
            at = state.now + (wait if row.exact_start else wait - wait % MINUTE)
            starts = f"{'' if row.exact_start else '≈ '}{state.when(at)}"
    return CareRow(
        need.key,
        state.party[need.patient].name,
        need.text,
        Text(need.loss, _TONES[need.stake]),
        _by(state, row),
        Choice((*row.path, "healer"), "Healer", healer, healers),
        candidate.note if candidate else "",
        start,
        starts,
        _verdict(row),
        tuple(part for part in row.fields if isinstance(part, Typed | Choice) and row.is_roll(part)),
        tuple(part for part in row.fields if row.is_outsiders(part)),
        tuple(part for part in row.fields if not row.is_roll(part) and not row.is_outsiders(part)),
    )


def _verdict(row: PlanRow) -> Text:
    if row.healer == NOBODY:
        return Text(row.trouble, _TONES[row.need.stake] if _is_stranded(row) else "muted")
    if row.need.deadline is None:
        return Text("")
    if round(row.chance, 7) == 1:
        return Text("In time", "good")
    if not row.chance:
        return Text("Too late", "danger")
    return Text(
        f"{min(max(row.chance, 0.01), 0.99):.0%} in time", "warning" if row.chance >= 0.5 else "danger"
    )


def _is_stranded(row: PlanRow) -> bool:
    """Whether the party cannot meet it, though the GM has not left it out."""
    return row.healer == NOBODY and not row.moot and row.trouble != LEFT_OUT and not row.waits_for


def _alerts(state: WorkingCampaign, draft: CareDraft) -> Iterator[Text]:
    at_stake = (row for row in draft.rows if row.need.stake != Stake.RECOVERY)
    stranded = [row for row in at_stake if _is_stranded(row) or (row.healer != NOBODY and not row.chance)]
    for row in stranded[:_MOST_ALERTS]:
        by = f", by {_by(state, row)}" if row.need.deadline and not row.need.by else ""
        what = f"{state.party[row.need.patient].name}: {row.need.text}{by}, {row.need.loss}"
        yield Text(
            f"{row.trouble or 'It would be too late'}. {what}.",
            "danger" if row.need.stake == Stake.LIFE else "warning",
            True,
        )
    if more := len(stranded[_MOST_ALERTS:]):
        yield Text(f"{counted(more, 'more need')} cannot be met either.", "warning")
    beyond = [pair for pair in unattended_deadlines(state, draft.ward.needs) if pair[0].present]
    for sheet, event in beyond[:_MOST_ALERTS]:
        yield Text(
            f"No healer's action meets this. {sheet.name}: {event.text}, {state.at(event.at)}.",
            "danger",
            True,
        )


def _outside_help(draft: CareDraft) -> Button | None:
    """For what nobody can do, and for lives that an earlier start would make safer."""
    rows = [row for row in draft.rows if _is_stranded(row) or _is_kept_waiting(row)]

    def call() -> dict[Path, Json]:
        return {(*row.path, "healer"): {} for row in rows}

    return Button(("outside help",), "Call an outside healer", call, key="Alt+O") if rows else None


def _is_kept_waiting(row: PlanRow) -> bool:
    return row.need.stake == Stake.LIFE and row.span[0] > 0 and round(row.chance, 7) < 1


def _budgets(state: WorkingCampaign, rules: CareRules, draft: CareDraft) -> Iterator[Badge]:
    if stock := draft.ward.supplies:
        used = sum(row.need.supplies for row in draft.rows if row.uses_supplies)
        short = used > stock.left or any(row.need.supplies and not row.uses_supplies for row in draft.rows)
        yield Badge(f"{stock.name}: uses {used} of {stock.left}", "warning" if short else "muted")
    for person, healer in draft.ward.healers.items():
        spent = sum(row.need.effort for row in draft.rows if row.healer == person)
        if spent and healer.reserve:
            text = (
                f"{state.party[person].name}'s {healer.reserve.name}: uses {spent} of {healer.reserve.left}"
            )
            yield Badge(text, "warning" if spent > healer.reserve.left else "muted")
    present, fit = state.present(), len(draft.ward.healers)
    yield Badge(f"{fit} of {len(present)} fit to work", "muted" if fit else "danger")
    for sheet in [sheet for sheet in present if sheet.id not in draft.ward.healers][:_MOST_UNFIT]:
        yield Badge(f"{sheet.name} is {why_unfit(state, rules, sheet)}")


def _lanes(state: WorkingCampaign, draft: CareDraft) -> Iterator[Lane]:
    """Outsiders can work on several patients at once, so each of their treatments has a lane."""
    bars: defaultdict[tuple[str, str], list[Bar]] = defaultdict(list)
    for work in state.work.values():
        if work.patients and not work.is_rest and work.workers:
            healer, end = state.person(work.workers[0]), work.end - state.now
            lane = healer.name, healer.id if healer.id in state.party else work.id
            patient = state.party[work.patients[0]].name
            bars[lane].append(Bar("", patient, work.title, max(work.start - state.now, 0), end, end, "muted"))
    for row in (row for row in draft.rows if row.healer != NOBODY):
        outsider = isinstance(row.healer, dict)
        name = str(row.healer.get("name") or "") if outsider else state.person(row.healer).name
        alone = row.need.length and (outsider or row.healer not in state.party)
        lane = name, row.need.key if alone else name if outsider else row.healer
        patient = state.party[row.need.patient].name
        bars[lane].append(Bar(row.need.key, patient, row.need.text, *row.span, _TONES[row.need.stake]))
    for (name, _), own in bars.items():
        yield Lane(name, tuple(sorted(own, key=lambda bar: bar.end)))


def _deadlines(state: WorkingCampaign, draft: CareDraft) -> Iterator[Deadline]:
    """One that has yet to be rolled is not drawn. Nor, among work that takes time, is one that is met at once."""
    any_work = any(row.need.length for row in draft.rows)
    for row in draft.rows:
        settled = row.moot or (any_work and row.need.length is None and row.healer != NOBODY)
        if (deadline := row.need.deadline) and not row.need.by and not settled:
            text = f"{state.party[row.need.patient].name} {_by(state, row)}"
            yield Deadline(row.need.key, text, deadline.lowest, _TONES[row.need.stake])


def _unmet(state: WorkingCampaign, draft: CareDraft) -> Iterator[tuple[int, str]]:
    for sheet, event in unattended_deadlines(state, draft.ward.needs):
        yield event.at, f"{sheet.name}: {event.text} ({state.when(event.at)})"
    for row in draft.rows:
        if (deadline := row.need.deadline) and not row.moot and (row.step is None or not row.chance):
            text = f"time runs out for {state.party[row.need.patient].name}: {row.need.text}"
            yield state.now + deadline.lowest, f"{text} ({_by(state, row)})"
