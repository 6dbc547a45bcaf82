"""PyInstaller only warns of a library that it cannot find, and the program then fails on the GM's computer."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

# The builder may have these in System32, though Windows itself does not.
_REDISTRIBUTED = ("vcruntime", "msvcp1", "concrt")


def unmet(imports: Mapping[str, Iterable[str]], in_system: Callable[[str], bool]) -> list[str]:
    """What the bundled files, given by name, import that is neither among them nor a part of Windows."""
    bundled = {name.casefold() for name in imports}

    def is_met(library: str) -> bool:
        of_windows = library.startswith(("api-ms-", "ext-ms-")) or in_system(library)
        return library in bundled or (of_windows and not library.startswith(_REDISTRIBUTED))

    return [
        f"{name} needs {library}"
        for name, needed in imports.items()
        for library in needed
        if not is_met(library.casefold())
    ]


def unmet_in(app: Path) -> list[str]:
    """Runs on Windows only."""
    from PyInstaller.depend.bindepend import get_imports

    files = (path for path in sorted(app.rglob("*")) if path.suffix.casefold() in (".exe", ".dll", ".pyd"))
    imports = {path.name: sorted(name for name, _ in get_imports(str(path))) for path in files}
    return unmet(imports, lambda name: Path(os.environ["SYSTEMROOT"], "System32", name).exists())
