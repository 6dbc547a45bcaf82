"""Finding kinds of foe, and keeping the GM's own: one at a time or a whole bestiary at once."""

from collections.abc import Iterator, Sequence

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.dice import read_dice
from tracker.engine.base.last_result import keeps_last_result
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_LIST, Json, Name, Step
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.bestiary import FoeKind, average_of
from tracker.engine.model.foe_table import ONLY_IMPORTED
from tracker.engine.model.import_spec import Column
from tracker.engine.model.inputs import OpenInputs


class SaveFoeKind(OpenInputs):
    name: Name
    replaces: Name | None = None
    """The kind's old name, to rename it."""


def all_kinds(state: WorkingCampaign) -> Iterator[FoeKind]:
    """The GM's own come first, so that they win over the game's of the same name."""
    yield from state.campaign.bestiary
    yield from state.system.foes()


@keeps_last_result
def _by_name(bestiary: tuple[FoeKind, ...]) -> dict[str, FoeKind]:
    return {kind.name.casefold(): kind for kind in bestiary}


@keeps_last_result
def _names(bestiary: tuple[FoeKind, ...]) -> tuple[str, ...]:
    return tuple(kind.name for kind in bestiary)


def kind_names(state: WorkingCampaign) -> tuple[str, ...]:
    return _names(state.campaign.bestiary) + tuple(kind.name for kind in state.system.foes())


def kind_named(state: WorkingCampaign, name: Json) -> FoeKind | None:
    wanted = name.strip().casefold() if isinstance(name, str) else ""
    shipped = (kind for kind in state.system.foes() if kind.name.casefold() == wanted)
    return _by_name(state.campaign.bestiary).get(wanted) or next(shipped, None)


def sheet_inputs(state: WorkingCampaign, kind: FoeKind) -> Step:
    """The inputs that add one of that kind. A figure for which the sheet has no place goes in the GM's notes."""
    keys, main = state.system.sheet_keys, state.system.sheets.pools[:1]
    inputs: Step = {key: value for key, value in kind.numbers.items() if key in keys}
    inputs |= {pool.max_key: kind.points for pool in main}
    notes = [] if main else [f"{kind.points} points."]
    if kind.ac is not None and "ac" in keys:
        inputs["ac"] = kind.ac
    elif kind.ac is not None:
        notes.append(f"AC {kind.ac}.")
    if note := " ".join((*notes, kind.note)).strip():
        inputs["gm_notes"] = note
    return inputs


def number_columns(state: WorkingCampaign) -> list[Column]:
    """The numbers of this game's sheet that a kind may have, beside those that it has in every game."""
    shared = ONLY_IMPORTED.union(FoeKind.model_fields)
    return [column for column in state.system.table("foes").columns if column.key not in shared]


def build_kind(state: WorkingCampaign, step: SaveFoeKind) -> FoeKind:
    given = {key: value for key, value in step.others.items() if value is not None}
    numbers = {column.key: given.pop(column.key) for column in number_columns(state) if column.key in given}
    for key in given.keys() & {"numbers"}:
        raise Refusal(f"{quoted(key)} is not known here.", key)
    if "points" not in given and (dice := read_dice(str(given.get("dice", "")))):
        given["points"] = average_of(dice)
    try:
        return state.read(FoeKind, {**given, "name": step.name, "numbers": numbers})
    except Refusal as refusal:
        refusal.field = refusal.field[-1:]  # the step gives its numbers beside the rest
        raise


def save_kinds(state: WorkingCampaign, new: Sequence[FoeKind], renamed: str = "") -> None:
    """Save kinds in place of any of the same name, and of the one that was `renamed`."""
    campaign, saved = state.campaign, {kind.name.casefold(): kind for kind in new}
    old = dict(_by_name(campaign.bestiary))
    old.pop(renamed.casefold(), None)
    if replaced := [kind.name for key, kind in saved.items() if old.get(key, kind) != kind]:
        state.warn(f"This replaces what the bestiary has for {listed(replaced, most=4)}.")
    if len(bestiary := old | saved) > MAX_LIST:
        raise Refusal(f"A campaign holds at most {MAX_LIST:,} kinds of foe.")
    # What was last typed for a foe of that name would hide the new figures.
    remembered = tuple(foe for foe in campaign.foes if foe.name.casefold() not in saved)
    state.change(bestiary=tuple(bestiary.values()), foes=remembered)
