"""`sawbones check`."""

from tests.systems.rulebook.books import text_of


def checked(run, tmp_path, text):
    (path := tmp_path / "game.toml").write_text(text, encoding="utf-8")
    return run("check", path)


def test_a_sound_rulebook_has_no_faults(run, tmp_path):
    result = checked(run, tmp_path, text_of("basic"))
    assert (result.status, result.out.split(": ")[-1]) == (0, "no faults.\n")


def test_faults_of_shape_and_of_sense_are_all_listed_with_their_lines(run, tmp_path):
    lines = ["format = 2", 'title = "T"', "[pools.hp]", 'max = "tough"', "quiat = true"]
    lines += [f'[actions.hit{number}]\nthen = [{{ harm = "np", by = "1" }}]' for number in range(30)]
    result = checked(run, tmp_path, "\n".join(lines))
    first, second, *_, last = result.out.splitlines()
    assert result.status == 1
    assert "game.toml:4: At pools.hp.max" in first
    assert "game.toml:5: " in second
    assert last.endswith("32 faults.")


def test_text_that_is_not_toml_is_a_fault_and_a_missing_file_a_failure(run, tmp_path):
    assert "game.toml:2: The text is not TOML" in checked(run, tmp_path, "format = 2\ntitle = = 1\n").out
    assert run("check", tmp_path / "none.toml").status == 2
