"""Whatever a release wrote still opens whole, and plays on as it did. See `tests/fixtures/recordings.py`."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.fixtures.recordings import FIXTURES, differences, expected, flattened, mends, recorded, stories
from tests.table import SYSTEMS
from tracker.engine.views.status import status
from tracker.session.session import Session
from tracker.session.steps import take_step
from tracker.storage import migrations
from tracker.storage.document import encode
from tracker.storage.loading import load

FILES = sorted(file.relative_to(FIXTURES).as_posix() for file in FIXTURES.glob("v*/**/*.sawbones"))
CAUGHT = [
    pytest.param(story, moment.line, id=f"{story} from line {moment.line}")
    for story in stories()
    for moment in recorded(story)
    if moment.saved
]


def check_opens_whole(file):
    raw = json.loads(file.read_bytes())
    for sheet in raw["campaign"]["party"]:
        if "conditions" in sheet:  # Squad's names have become the engine's conditions
            sheet["active_conditions"] = [{"name": name} for name in sheet.pop("conditions")]
        if "bands" in sheet and raw["version"] < 3:  # a pool can now be in several bands
            sheet["bands"] = {pool: [band] for pool, band in sheet["bands"].items()}
    stored = flattened(raw)
    del stored["version"]
    assert differences(stored, json.loads(encode(load(file, SYSTEMS)))) == []


def check_facts(session, story, moment):
    wrong = differences(moment.facts, status(session.system, session.campaign))
    assert not wrong, "\n".join(
        (
            f"{story}.jsonl, line {moment.line}: {moment.step}",
            *wrong,
            "If it is meant, say why in mended.toml.",
        )
    )


def check_plays_on(story, line, folder):
    caught, *later = expected(story, opened_at=line)[line - 1 :]
    with closing(Session.open(Path(shutil.copy(caught.saved, folder)), SYSTEMS)) as session:
        check_facts(session, story, caught)
        for moment in later:
            take_step(session, moment.step)
            check_facts(session, story, moment)
    assert load(session.path, SYSTEMS).campaign == session.campaign


@pytest.mark.parametrize("name", FILES)
def test_every_stored_value_survives(name):
    check_opens_whole(FIXTURES / name)


@pytest.mark.parametrize(("story", "line"), CAUGHT)
def test_a_campaign_caught_in_mid_story_plays_on_to_the_same_facts(story, line, tmp_path):
    check_plays_on(story, line, tmp_path)


@pytest.mark.parametrize("story", stories())
def test_the_same_steps_give_a_new_campaign_the_same_facts(story, tmp_path):
    with closing(Session.create(tmp_path / "story", SYSTEMS[Path(story).name], "Story")) as session:
        for moment in expected(story):
            take_step(session, moment.step)
            check_facts(session, story, moment)


def test_each_mended_result_has_a_reason_and_differs_from_its_recording():
    for mend in mends():
        assert mend.why.strip()
        assert any(mend.applied(moment) != moment for moment in recorded(mend.story)), mend


def _without_injuries(campaign):
    for sheet in campaign["party"]:
        sheet["injuries"] = []
    campaign.update(work=[], prompts=[])


def _with_no_secrets(campaign):
    for sheet in campaign["party"]:
        sheet["secret"] = False


@pytest.mark.parametrize(
    "lose", [_without_injuries, _with_no_secrets, lambda campaign: campaign.update(work=[], prompts=[])]
)
@pytest.mark.parametrize("story", [story for story in stories() if story.startswith("v1/")])
def test_a_migration_that_loses_something_fails_these_checks(story, lose, monkeypatch, tmp_path):
    def lossy(raw):
        lose(raw["campaign"])
        return raw

    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, lossy])
    caught = next(moment for moment in recorded(story) if moment.saved)
    with pytest.raises(AssertionError):
        check_opens_whole(caught.saved)
    with pytest.raises(AssertionError):
        check_plays_on(story, caught.line, tmp_path)
