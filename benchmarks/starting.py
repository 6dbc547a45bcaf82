"""Start to the campaign painted, and memory, against a bare PySide6 window of the same size. Linux only."""

import compileall
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

import tracker
from benchmarks.campaigns import LARGE, USUAL, written
from benchmarks.figure import Figure
from tracker.engine.api.system import System

_RUNS = 9


class _Start(NamedTuple):
    """Milliseconds from spawning the process, and the memory by then."""

    taken: float
    mebibytes: float


def _start(*arguments: str) -> _Start:
    started = perf_counter()
    command = [sys.executable, str(Path(__file__).with_name("first_paint.py")), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        kibibytes = int(process.stdout.readline())
        return _Start((perf_counter() - started) * 1000, kibibytes / 1024)


def _starts(*kinds: tuple[str, ...]) -> list[_Start]:
    """Taken in turn, so that a busy spell slows them all. The first round only warms the caches."""
    compileall.compile_dir(Path(tracker.__file__).parent, quiet=1)  # as an installer would have
    rounds = [[_start(*arguments) for arguments in kinds] for _ in range(_RUNS + 1)][1:]
    return [_Start(*map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]


def start(folder: Path, system: System) -> Iterator[Figure]:
    bare, ours = _starts((), (str(written(folder, system, USUAL)),))
    against = "a bare window"
    yield Figure("start to the campaign painted", system.info.id, ours.taken, bare.taken, against, "2.6×")
    yield Figure("memory", system.info.id, ours.mebibytes, bare.mebibytes, against, "1.8×", "MiB")


def large_start(folder: Path, system: System) -> Iterator[Figure]:
    usual, large = _starts(*((str(written(folder, system, size)),) for size in (USUAL, LARGE)))
    yield Figure(f"start with {LARGE}", system.info.id, large.taken, usual.taken, "the usual campaign", "2×")
