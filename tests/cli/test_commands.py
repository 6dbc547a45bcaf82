import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests.fixtures.campaigns import disk_full_at, edit, health, hurt, posix_only, set_health
from tests.storage.importing import SAVED
from tests.table import SYSTEMS
from tracker import __version__
from tracker.storage.places import log_file


def fails_plainly(result, *words):
    return result.status == 2 and result.err.count("\n") == 1 and all(word in result.err for word in words)


def test_version_and_help(run):
    assert run("--version").out == f"Sawbones {__version__}\n"
    assert all(command in run("--help").out for command in ("new", "play", "status", "print", "import"))


def test_a_wrong_argument_is_one_line(run, tmp_path):
    assert fails_plainly(run("new", tmp_path / "x", "--rules", "chess"), "chess", "critical")


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_new_campaign_is_empty_or_the_sample(run, tmp_path, rules):
    assert run("new", tmp_path / "Salt.json", "--rules", rules).status == 0
    assert run("new", tmp_path / "sample", "--rules", rules, "--sample", "--name", "Ours").status == 0
    [empty], [sample] = (run("status", tmp_path / name, "--json").answers for name in ("Salt.json", "sample"))
    assert (empty["name"], empty["rules"], empty["party"], sample["name"]) == ("Salt", rules, [], "Ours")
    assert sample["party"][0]["name"] in run("status", tmp_path / "sample").out


def test_new_never_overwrites(run, path):
    assert fails_plainly(run("new", path, "--rules", "critical"), str(path), "already exists")
    assert health(path) == 500


def test_play_answers_every_line_and_goes_on_after_a_refusal(run, path):
    result = run("play", path, steps=[*hurt(1), "{oops", "", {"do": "fly"}, *hurt(2)])
    assert [answer["ok"] for answer in result.answers] == [True, False, False, True]
    assert [answer["status"]["party"][0]["health"] for answer in result.answers] == [499, 499, 499, 497]
    assert (result.status, result.err, health(path)) == (1, "", 497)


def test_undo_and_redo_reach_back_into_an_earlier_run(run, path):
    run("play", path, steps=[*hurt(1), *hurt(2)])
    assert run("play", path, steps=[{"do": "undo"}] * 2).status == 0
    run("play", path, steps=[{"do": "redo"}])
    assert health(path) == 499


def test_a_step_that_cannot_be_saved_is_dropped_and_ends_the_run(run, path):
    run("play", path, steps=hurt(1))
    path.chmod(0o444)
    result = run("play", path, steps=[*hurt(2), *hurt(4)])
    assert fails_plainly(result, str(path), "read-only")
    assert result.answers == []
    path.chmod(0o644)
    [answer] = run("play", path, steps=[{"do": "undo"}]).answers
    assert answer["status"]["party"][0]["health"] == 500


def test_a_full_disk_ends_the_run_and_leaves_the_file_whole(run, path):
    before = path.read_bytes()
    with disk_full_at(len(before)):
        result = run("play", path, steps=hurt())
    assert fails_plainly(result, str(path), "no room")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.parametrize("command", [["play"], ["status"], ["print", "--pdf", "never.pdf"]])
def test_a_missing_damaged_or_newer_file_is_one_sentence_and_is_not_written(run, path, command):
    assert fails_plainly(run(*command, path.with_name("gone")), "gone", "does not exist")
    edit(path, lambda raw: raw.update(version=99))
    assert fails_plainly(run(*command, path, steps=hurt()), str(path), "newer version")
    path.write_bytes(b'{"format": "sawbones", ')
    assert fails_plainly(run(*command, path, steps=hurt()), str(path), "cut short")
    assert path.read_bytes() == b'{"format": "sawbones", '


def test_a_second_writer_is_told_so_but_status_and_print_still_work(run, path, player, tmp_path, qapp):
    player.ask(*hurt())
    assert fails_plainly(run("play", path, steps=hurt()), "already open")
    assert run("status", path, "--json").answers[0]["party"][0]["health"] == 499
    assert run("print", path, "--pdf", tmp_path / "out.pdf", "--who", "Mara", "--paper", "A4").status == 0
    text = PdfReader(tmp_path / "out.pdf").pages[0].extract_text()
    assert ("Mara" in text, "Dov" in text) == (True, False)


def test_a_lock_left_by_a_crash_never_blocks(run, path, player):
    player.ask(*hurt())
    player.kill()
    player.wait()
    assert run("play", path, steps=[{"do": "undo"}]).status == 0


def test_play_takes_up_an_edit_made_between_two_steps(path, player):
    player.ask(*hurt())
    set_health(path, 50)
    assert player.ask(*hurt())["status"]["party"][0]["health"] == 49
    assert b"reloaded" in player.stderr.readline()


def test_a_closed_pipe_ends_the_run_with_one_sentence(player):
    player.stdout.close()
    player.send(*hurt())
    assert player.wait() == 2
    assert player.stderr.read().decode().count("\n") == 1


def test_status_needs_no_qt_and_no_particular_console_encoding(run, path):
    run("play", path, steps=[{"do": "add", "name": "塩", "max_health": 5}])
    command = [sys.executable, "-X", "importtime", "-m", "tracker", "status", path]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, b"Dov" in done.stdout, b"PySide6" in done.stderr) == (0, True, False)


@posix_only
def test_a_pdf_is_never_written_over_the_campaign(run, path, tmp_path):
    (tmp_path / "link.pdf").symlink_to(path)
    assert fails_plainly(run("print", path, "--pdf", tmp_path / "link.pdf"), "the campaign itself")
    assert health(path) == 500


def test_a_pdf_is_never_written_over_another_campaign(run, path, tmp_path):
    (other := tmp_path / "other").write_bytes(path.read_bytes())
    assert fails_plainly(run("print", path, "--pdf", other), "is a campaign")
    assert health(other) == 500


def test_a_pdf_that_cannot_be_written_is_named(run, path, tmp_path, qapp):
    assert fails_plainly(run("print", path, "--pdf", tmp_path / "no" / "out.pdf"), "out.pdf", "folder")


def test_print_says_which_library_is_missing(run, path, tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.cli.commands.missing_libraries", lambda window: "Install libegl1.")
    assert fails_plainly(run("print", path, "--pdf", tmp_path / "out.pdf"), "libegl1")


def names(run, path):
    return [sheet["name"] for sheet in run("status", path, "--json").answers[0]["party"]]


def test_an_import_lists_unknown_columns_and_is_one_undo_step(run, path, tmp_path):
    (tmp_path / "party.csv").write_bytes(b"\xef\xbb\xbfName;Max HP;Class\nTam;9;Bard\nIlse;8;Monk\n")
    result = run("import", path, tmp_path / "party.csv")
    assert (result.status, result.out) == (0, "Imported 2 characters.\nColumns left out: “Class”.\n")
    assert names(run, path) == ["Dov", "Mara", "Tam", "Ilse"]
    run("play", path, steps=[{"do": "undo"}])
    assert names(run, path) == ["Dov", "Mara"]


def test_what_the_preview_would_ask_is_refused_with_the_option_that_answers_it(run, path, tmp_path):
    (source := tmp_path / "falls.csv").write_text("d6,Injury,Healing time\n1-3,Cut,D6\n4-6,Burn,2D6\n")
    refused = run("import", path, source, "--table", "injuries")
    assert fails_plainly(refused, "--column C=recovery:days") and refused.err.count("no unit") == 1
    done = run(
        "import", path, source, "--table", "injuries", "--column", "C=recovery:days", "--name", "Falls"
    )
    assert (done.status, done.out) == (0, "Imported 2 injuries.\n")
    step = {"do": "injure", "who": "Dov", "roll": 5, "table": "Falls", "recovery": "7 days"}
    assert run("play", path, steps=[step]).status == 0


def test_a_workbooks_sheet_is_named_and_another_can_be_asked_for(run, path):
    assert fails_plainly(
        run("import", path, SAVED / "party.ods", "--sheet", "Foes"), "“Party”, “Falls” or “Blank”"
    )
    assert fails_plainly(run("import", path, SAVED / "party.ods", "--sheet", "3"), "empty")
    assert "The sheet is “Party”. For “Falls”, give --sheet." in run("import", path, SAVED / "party.ods").out


def test_nothing_is_half_imported(run, path, tmp_path):
    (tmp_path / "party.csv").write_text("Name,Max HP\nTam,9\nIlse,0\n")
    assert fails_plainly(run("import", path, tmp_path / "party.csv"), "party.csv", "Row 3, column B")
    assert names(run, path) == ["Dov", "Mara"]


def test_an_unexpected_exception_is_one_line_and_is_logged(run, path, monkeypatch):
    monkeypatch.setattr("tracker.session.session.apply", lambda *_: 1 / 0)
    assert fails_plainly(run("play", path, steps=hurt()), "ZeroDivisionError", str(log_file()))
    assert "Traceback" in log_file().read_text(encoding="utf-8")
    assert health(path) == 500
