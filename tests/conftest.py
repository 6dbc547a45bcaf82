import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

pytest_plugins = ["tests.evenings", "tests.ui.driver"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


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
