"""Starting the application."""

from __future__ import annotations

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.gc_pause import gc_paused
from tracker.ui.libraries import missing_libraries

if TYPE_CHECKING:
    from tracker.engine.system import Systems


def run(systems: Systems, path: Path | None) -> int:
    """Open the window on that campaign, the last one or the welcome page. Returns the exit status."""
    if complaint := missing_libraries():
        print(complaint, file=sys.stderr)
        return 2
    with gc_paused():
        from tracker.ui.launch import launch

        app, controller = launch(systems, path)
        gc.freeze()  # later collections need not walk all that was loaded
    status = app.exec()
    controller.window.close()
    return status
