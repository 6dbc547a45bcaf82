"""Runs as a process of its own: paints the app on a file, or a bare window, and prints its resident KiB."""

import os
import sys

from PySide6.QtWidgets import QApplication, QLabel, QMainWindow


def in_place_of_the_event_loop() -> None:
    window = next(widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMainWindow))
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    for _ in range(2):  # the first pass lays out, the second paints
        QApplication.processEvents()
    with open("/proc/self/statm") as memory:  # noqa: PTH123 - pathlib would slow the bare window
        print(int(memory.read().split()[1]) * os.sysconf("SC_PAGESIZE") // 1024, flush=True)
    os._exit(0)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        from tracker.cli import main

        QApplication.exec = staticmethod(in_place_of_the_event_loop)
        main(sys.argv[1:])
    else:
        app, bare = QApplication([]), QMainWindow()
        bare.setCentralWidget(QLabel("Hello"))
        bare.resize(1200, 690)
        bare.show()
        in_place_of_the_event_loop()
