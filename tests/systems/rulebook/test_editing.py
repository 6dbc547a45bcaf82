"""Changing the rulebook of a campaign that is in play, and starting one from a file."""

import json
import subprocess
import sys

import pytest

from tests.systems.rulebook.books import book, system_of, text_of
from tests.table import SYSTEMS, Table
from tracker.cli import main
from tracker.engine.forms.paths import put_at
from tracker.session.session import Session
from tracker.systems.rulebook.format.writing import as_data

BLEEDING = ("injuries", "gash", "stages", "bleeding")


@pytest.fixture
def table():
    """Tam has bled for 20 minutes."""
    table = Table(system_of("grit"))
    table.do("add", name="Tam", medicine=3)
    table.do("hit", who="Tam", amount=10)
    table.do("advance", by="20m")
    return table


def edited(*changes, without=()):
    data = as_data(book("grit"))
    for path, value in changes:
        put_at(data, path, value)
    for *path, key in without:
        inner = data
        for step in path:
            inner = inner[step]
        del inner[key]
    return data


def test_a_running_timer_keeps_the_time_that_it_has_left(table):
    table.do("rulebook", rulebook=edited(((*BLEEDING, "after", "time"), "5 hours")))
    assert table["Tam"]["injuries"][0]["deadline"] == "Day 1 09:00:00"
    assert "Changed: Gash; Tam's Gash keeps its timer, due at Day 1, 09:00" in table.told()[-1]


def test_a_timer_that_is_taken_out_stops_and_one_that_is_put_in_starts(table):
    table.do("rulebook", rulebook=edited(without=[(*BLEEDING, "after")]))
    assert table["Tam"]["injuries"][0]["deadline"] is None
    table.do("rulebook", rulebook=edited())
    assert table["Tam"]["injuries"][0]["deadline"] == "Day 1 09:20:00"


def test_sheets_gain_a_new_pool_and_follow_a_lower_maximum(table):
    table.do("rulebook", rulebook=edited((("pools", "luck"), {"max": 3}), (("pools", "grit", "max"), "3")))
    assert table["Tam"]["pools"] == {"grit": 3, "guard": 0, "luck": 3}
    assert "New: Luck; Changed: Grit; Tam: Grit 4 / 12 → 3 / 3; Tam gains Luck 3 / 3" in table.told()[-1]


def test_an_injury_or_booked_work_that_is_in_use_cannot_be_deleted(table):
    no_gash = edited(without=[("injuries",), ("triggers",), ("actions", "stitch")])
    assert (
        "Gash (Bleeding) is in use: Tam has Gash"
        in table.refused("rulebook", rulebook=no_gash, anyway=True).reason
    )
    table.do("sleep")
    assert (
        "Sleep is in use" in table.refused("rulebook", rulebook=edited(without=[("actions", "sleep")])).reason
    )


def test_a_number_that_somebody_has_goes_only_if_the_gm_insists(table):
    data = edited(without=[("numbers", "medicine"), ("actions", "stitch")])
    assert "Tam's is 3, and would be lost" in table.refused("rulebook", rulebook=data).reason
    table.do("rulebook", rulebook=data, anyway=True)
    assert table["Tam"]["numbers"] == {"toughness": 2}


def test_a_number_that_a_formula_uses_cannot_be_deleted(table):
    refusal = table.refused("rulebook", rulebook=edited(without=[("numbers", "toughness")]))
    assert refusal.reason.startswith("At pools.grit.max: “toughness” is not known here.")


def test_an_edit_is_undone_and_redone_with_its_actions_and_its_order(tmp_path):
    path = tmp_path / "road.sawbones"
    session = Session.create(path, SYSTEMS["rulebook"], "Road", [{"do": "rulebook", "rulebook": edited()}])
    before = session.system
    session.commit([{"do": "add", "name": "Tam"}])
    assert session.system is before
    turned = dict(reversed(edited()["pools"].items()))
    session.commit(
        [{"do": "rulebook", "rulebook": edited((("pools",), turned), without=[("actions", "sleep")])}]
    )
    session.close()
    session = Session.open(path, SYSTEMS)
    for move, main_pool, rests in ((session.undo, "grit", ["sleep"]), (session.redo, "guard", [])):
        move()
        assert (session.system.sheets.pools[0].key, list(session.system.rests)) == (main_pool, rests)
    session.close()


def test_a_campaign_needs_its_rulebooks_file_no_more(tmp_path, capsys):
    source, path = tmp_path / "grit.toml", str(tmp_path / "road.sawbones")
    source.write_text(text_of("grit"), encoding="utf-8-sig")
    assert main(["new", path, "--rulebook", str(source)]) == 0
    source.unlink()
    assert main(["status", path, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rules"] == "rulebook"
    assert json.loads((tmp_path / "road.sawbones").read_bytes())["campaign"]["rulebook"] == edited()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            text_of("grit").replace("10 + toughness", "10 + tuffness").encode(),
            "At pools.grit.max: “tuffness”",
        ),
        (b"\xff\xfe", "is not text in UTF-8"),
    ],
    ids=["a name", "an encoding"],
)
def test_a_bad_rulebook_makes_no_campaign(data, message, tmp_path, capsys):
    (source := tmp_path / "bad.toml").write_bytes(data)
    assert main(["new", str(tmp_path / "road.sawbones"), "--rulebook", str(source)]) != 0
    assert message in capsys.readouterr().err
    assert not (tmp_path / "road.sawbones").exists()


def test_a_built_in_campaign_loads_nothing_of_rulebooks(tmp_path):
    script = "import sys; from tracker.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    arguments = ["new", str(tmp_path / "road.sawbones"), "--rules", "critical", "--sample"]
    loaded = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True
    )
    assert "tracker.systems.critical" in loaded.stdout
    assert "rulebook" not in loaded.stdout
