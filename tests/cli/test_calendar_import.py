from tests.fixtures.calendars import saved, simple_calendar


def test_a_calendar_is_imported_and_what_is_left_out_is_printed(run, path, tmp_path):
    done = run("import", path, saved(tmp_path, {"calendar": simple_calendar()}), "--table", "calendar")
    assert (done.status, done.out.splitlines()) == (
        0,
        ["Imported a calendar from Simple Calendar. Today is Tin 3 Bloom 6 NR.", "Left out: moons."],
    )
    status = run("status", path, "--json").answers[0]
    assert (status["date"], status["weekday"]) == ("3 Bloom 6 NR", "Tin")


def test_a_calendar_that_is_refused_changes_nothing(run, path, tmp_path):
    before = path.read_bytes()
    source = saved(tmp_path, {"sawbones_calendar": 1, "kind": "gregorian", "today": "31 June 1900"})
    done = run("import", path, source, "--table", "calendar")
    assert (done.status, path.read_bytes()) == (2, before)
    assert "calendar.json was not imported. June 1900 has 30 days" in done.err
