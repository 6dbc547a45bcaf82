"""A kind of work: all that the clock and the dialogs need to know of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeAlias, TypeVar, get_args

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.model.campaign import Work

if TYPE_CHECKING:
    from tracker.engine.forms.form import Form

StateT = TypeVar("StateT", bound=WorkingCampaign)
WorkT = TypeVar("WorkT", bound=Work)


def _nothing(*_: object) -> None:
    pass


def _takes_no_result(state: WorkingCampaign, work: Work, result: Json) -> NoReturn:
    raise Refusal(f"{work.title} takes no result.", "result")


@dataclass(frozen=True, eq=False)
class WorkKind(Generic[StateT, WorkT]):
    id: str
    """The `kind` of its `Work`."""
    finish: Callable[[StateT, WorkT], None] = _nothing
    """The work, or one of its nights, ends now and its effects land. It is no longer in `state.work`."""
    begin: Callable[[StateT, WorkT], None] = _nothing
    """The work, or one of its nights, starts now."""
    cut_short: Callable[[StateT, WorkT], None] = _nothing
    """It was interrupted or missed, perhaps before it had `begun`. It is no longer in `state.work`."""
    reach_checkpoint: Callable[[StateT, WorkT], None] = _nothing
    """Its checkpoint has come and has been cleared. Set the next one, or cut `length` to end it now."""
    awaits_result: Callable[[StateT, WorkT], bool | None] = _nothing
    """Whether it cannot end until the GM gives a result."""
    with_result: Callable[[StateT, WorkT, Json], WorkT] = _takes_no_result
    """The work holding that result, from an answer or a correction. None takes a result back."""
    result_form: Callable[[Form, StateT, WorkT], None] = _nothing
    """The fields of its result; the form is already under `result`."""
    go_on_without: Callable[[StateT, WorkT, str], None] = _nothing
    """Called when that person has died or left, just before the work is replaced by `work.without(person)`."""


AnyWorkKind: TypeAlias = WorkKind[Any, Any]


def rests_among(annotation: object) -> Iterator[str]:
    """The kinds of every rest in the type of a campaign's `work`."""
    if isinstance(annotation, type) and issubclass(annotation, Work) and annotation.is_rest:
        yield from get_args(annotation.model_fields["kind"].annotation)
    for part in get_args(annotation):
        yield from rests_among(part)
