"""Where the packaged app starts."""

import os
import sys

from tracker.cli import main
from tracker.storage.tables import workbook_reader

if sys.argv[1:2] == [workbook_reader.FLAG]:
    sys.exit(workbook_reader.main(*map(int, sys.argv[2:])))

if sys.platform == "linux":
    # PyInstaller points these at our Qt. A file manager that we start would inherit them and load it in place
    # of its own. We lose nothing: the loader has read the first, and our Qt knows where its plugins are.
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")

# A Sawbones that is opened from that file manager would otherwise take itself for a part of this one.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

sys.exit(main())
