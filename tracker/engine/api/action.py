"""An action: everything that the window, quick entry and the command line know about one kind of step."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Step
from tracker.engine.model.inputs import Inputs

if TYPE_CHECKING:
    from tracker.engine.forms.form import Form

StateT = TypeVar("StateT", bound=WorkingCampaign)
InputsT = TypeVar("InputsT", bound=Inputs)


@dataclass(frozen=True)
class Action(Generic[StateT, InputsT]):
    id: str
    title: str
    inputs: type[InputsT]
    resolve: Callable[[StateT, InputsT], None]
    """Changes the working copy or refuses. It is deterministic, so a preview matches the outcome."""
    form: Callable[[Form, StateT], None]
    """Lays out the dialog. It runs again after every keystroke."""
    scope: Literal["character", "each", "party", "campaign"] = "character"
    """What the step's `who` holds.

    `character`: one character. `each`: one or a list, resolved for each in turn. `party`: a list, resolved once.
    `campaign`: there is no `who`.
    """
    key: str = ""
    """A letter. N, E, A, T, P and J are the window's own."""
    verbs: tuple[str, ...] = ()
    """Words that name it in quick entry, besides its id and title."""
    button: bool = False
    """Whether it has a button as well as a menu entry."""
    rule: str = ""
    """Its heading in the rule reference."""
    unavailable: Callable[[StateT, Any], str] | None = None
    """Returns why it cannot be used on a sheet, or an empty string. Party and campaign actions are passed None."""
    shorthands: Mapping[str, Step] = field(default_factory=dict, compare=False)
    """Verbs that fill in inputs. Actions may share one, and it then means the one that would change something."""
    listed: bool = True
    """Whether it gets a key and, unless it is for one character, a place in the Recovery menu."""


AnyAction: TypeAlias = Action[Any, Any]


def form_in(module: str, name: str) -> Callable[[Form, Any], None]:
    """The form of that name, from a module that is imported only when a dialog first needs it."""

    def lay_out(form: Form, state: WorkingCampaign) -> None:
        getattr(import_module(module), name)(form, state)

    return lay_out
