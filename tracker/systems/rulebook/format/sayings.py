"""A rulebook's own sentences for the journal. Their blanks are filled in as text, and nothing in them is run."""

import re
from collections.abc import Mapping

from tracker.engine.base.formulas.names import did_you_mean
from tracker.engine.base.values import Path
from tracker.engine.base.wording import quoted
from tracker.systems.rulebook.format.outline import labels
from tracker.systems.rulebook.format.scopes import Scope
from tracker.systems.rulebook.format.survey import Survey

_BLANK = re.compile(r"\{([^{}]*)\}")


def _plain(name: str) -> str:
    return name.strip().casefold()


def blanks_in(saying: str) -> set[str]:
    return {_plain(name) for name in _BLANK.findall(saying)}


def filled(saying: str, words: Mapping[str, str]) -> str:
    """The saying with each blank replaced, in one pass, so that braces in a name stay as they are."""
    known = {_plain(name): text for name, text in words.items()}
    return _BLANK.sub(lambda blank: known.get(_plain(blank[1]), ""), saying)


def blanks_for(survey: Survey, scope: Scope) -> dict[str, str]:
    """The blanks that a saying in that scope may have, each with its label."""
    given = labels(survey.book.actions[scope.action].inputs) if scope.action else {}
    own = {"patient": True, "healer": scope.healer, "injury": scope.kinds, "pool": scope.pools}
    further = {name: text for name, text in scope.further if "." not in name}
    return {name: name for name, is_there in own.items() if is_there} | given | further


def check_saying(survey: Survey, path: Path, saying: str, scope: Scope) -> None:
    survey.scope_at[path] = scope
    if blanks := blanks_in(saying):
        known = blanks_for(survey, scope)
        for name in sorted(blanks - known.keys() - set(map(_plain, known.values()))):
            survey.require(
                False, path, f"There is no blank called {quoted(name)} here.{did_you_mean(name, known)}"
            )
