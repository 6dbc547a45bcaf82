import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

pytest_plugins = ["tests.evenings", "tests.ui.driver"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or the garbage collector would spend much of the run walking the modules and the collected tests."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def qapp_args():
    """A 1366 × 768 laptop. The path is relative because Qt splits these options at a drive's colon."""
    screen = os.path.relpath(Path(__file__).with_name("laptop.json"))
    return ["tests", "-platform", f"offscreen:configfile={screen}"]


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keeps settings, backups and new campaigns out of the real home folder."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SAWBONES_HOME", str(home))
    return home
