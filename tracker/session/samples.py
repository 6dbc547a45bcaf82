"""Each system's sample campaign."""

import json

from tracker.bundle import bundled
from tracker.engine.api.system import System
from tracker.engine.base.values import Step


def sample_steps(system: System) -> list[Step]:
    return [
        json.loads(line) for line in bundled(system.info.sample).read_bytes().splitlines() if line.strip()
    ]
