"""Where the files that ship with the app are: icons, print templates, samples and the manual."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds them inside the package, a checkout beside it. importlib.resources cannot see the second.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent


def bundled(path: str) -> Path:
    """The shipped file at a path such as `docs/fight.md`. An absolute path stands for itself."""
    return _ROOT / path
