import json

import pytest

from tests.fixtures.campaigns import edit, hurt, make_campaign
from tests.fixtures.make import SCHEMA, schema
from tests.table import SYSTEMS
from tracker.session.session import Session
from tracker.storage import migrations
from tracker.storage.backups import backups_of
from tracker.storage.errors import Damaged
from tracker.storage.loading import load


def test_the_published_schema_is_that_of_the_models():
    assert json.loads(SCHEMA.read_bytes()) == json.loads(json.dumps(schema())), (
        "python -m tests.fixtures.make"
    )


@pytest.fixture
def old_file(tmp_path, monkeypatch):
    """A file of today's format as it would be had that format said `title`, and the next two changed it."""
    path = make_campaign(tmp_path / "Old.sawbones")
    edit(path, lambda raw: raw["campaign"].update(title=raw["campaign"].pop("name")))

    def renaming(old, new):
        def migration(raw):
            raw["campaign"][new] = raw["campaign"].pop(old)
            return raw

        return migration

    later = [*migrations.MIGRATIONS, renaming("title", "label"), renaming("label", "name")]
    monkeypatch.setattr(migrations, "MIGRATIONS", later)
    return path


def test_an_old_file_is_backed_up_migrated_in_order_and_rewritten_at_its_first_change(old_file):
    original = old_file.read_bytes()
    session = Session.open(old_file, SYSTEMS)
    backup = backups_of(session.document.id)[0]
    assert (backup.reason, backup.path.read_bytes(), old_file.read_bytes()) == (
        "migration",
        original,
        original,
    )
    session.commit(hurt())
    session.close()
    raw = json.loads(old_file.read_bytes())
    assert (raw["version"], raw["campaign"]["name"]) == (migrations.current_version(), "Road")


def test_an_old_file_that_a_migration_cannot_read_is_damaged(old_file):
    edit(old_file, lambda raw: raw["campaign"].pop("title"))
    with pytest.raises(Damaged, match="not laid out as format"):
        load(old_file, SYSTEMS)


def test_next_id_must_be_above_the_highest_id_and_not_equal_to_it(tmp_path):
    path = make_campaign(tmp_path / "Road.sawbones")  # Dov is c-1 and Mara c-2
    assert load(path, SYSTEMS).campaign.next_id == 3
    edit(path, lambda raw: raw["campaign"].update(next_id=2))
    with pytest.raises(Damaged, match="next_id: It must be above 2"):
        load(path, SYSTEMS)


def test_next_serial_must_be_above_the_highest_serial_and_not_equal_to_it(tmp_path):
    path = make_campaign(tmp_path / "Road.sawbones", [{"do": "counter", "name": "Coin"}])
    highest = load(path, SYSTEMS).campaign.next_serial - 1
    edit(path, lambda raw: raw["campaign"].update(next_serial=highest))
    with pytest.raises(Damaged, match=f"next_serial: It must be above {highest}"):
        load(path, SYSTEMS)
