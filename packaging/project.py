"""What the checkout says about itself, so that no script here repeats it."""

import runpy
import tomllib
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
RESOURCES = ROOT / "resources"
ICONS = RESOURCES / "icons"

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = runpy.run_path(str(ROOT / "tracker" / "__init__.py"))["__version__"]
SUMMARY: str = _PROJECT["description"]
REQUIREMENTS: list[str] = _PROJECT["dependencies"]
_EXTRAS = _PROJECT["optional-dependencies"]
TEST_REQUIREMENTS: list[str] = [
    *(name for name in _EXTRAS["dev"] if not name.startswith(("ruff", "mypy", "import-linter", "sawbones"))),
    *_EXTRAS["package"],
]
"""What the tests and the build need, without the linters."""


def modules() -> list[str]:
    """Every module of the app. Rule systems are imported by name, which PyInstaller cannot follow."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "tracker").rglob("*.py"))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__")


def system_ids() -> list[str]:
    written = (path.parent.name for path in (ROOT / "tracker" / "systems").glob("*/system.py"))
    return sorted((*written, *(path.stem for path in (RESOURCES / "rulebooks").glob("*.toml"))))
