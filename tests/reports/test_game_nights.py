from datetime import datetime

import pytest

from tests.evenings import BLOWS, PARTY, TWO_NIGHTS
from tests.table import SYSTEMS
from tracker.cli.arguments import parse
from tracker.cli.commands import run_command
from tracker.cli.console import FAILED
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.journal import Entry
from tracker.reports.game_nights import GameNights, is_over
from tracker.reports.markdown import as_markdown
from tracker.reports.request import Request, report
from tracker.session.session import Session
from tracker.session.steps import take_step


@pytest.fixture
def session(tmp_path, wall):
    session = Session.create(tmp_path / "road.sawbones", SYSTEMS["critical"], "Road", PARTY)
    yield session
    session.close()


def note(session, text):
    session.commit([{"do": "note", "text": text}])


def sizes(journal):
    return [len(night.places) for night in GameNights(journal).all()]


def printed(session, **asked):
    return as_markdown(report(session.system, session.campaign, session.journal, Request("journal", **asked)))


def test_six_hours_with_no_step_start_a_game_night_and_midnight_does_not(session, wall):
    wall.wait(hours=6, seconds=-1)
    note(session, "one in the morning")
    wall.wait(hours=6)
    note(session, "breakfast")
    nights = GameNights(session.journal).all()
    assert [night.title for night in nights] == [
        "Game night 1 · 6 January 2026",
        "Game night 2 · 7 January 2026",
    ]
    assert sizes(session.journal) == [3, 1]


def test_one_started_by_hand_is_undone_like_any_step(session):
    nights = GameNights(session.journal)
    session.commit([{"do": "game_night", "title": "The bridge"}])
    nights.follow(session.journal)
    assert (len(nights), session.journal[-1].text) == (2, "A game night begins: The bridge")
    session.undo()
    note(session, "in its place")
    nights.follow(session.journal)
    assert len(nights) == 1


def test_starting_one_by_hand_after_a_week_starts_only_one(session, wall):
    wall.wait(days=7)
    session.commit([{"do": "game_night"}])
    assert sizes(session.journal) == [2, 1]


def test_an_amended_step_stays_in_its_game_night(session, wall):
    session.commit([BLOWS[0]])
    session.commit([BLOWS[1]])
    wall.wait(days=7)
    note(session, "a week later")
    take_step(session, {"do": "amend", "back": 3, "with": {"amount": 2}})
    assert sizes(session.journal) == [4, 2]


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        ((3, 3, 10, 17), [2, 1, 1]),
        ((3, 4, 4, 10), [3, 1]),  # past midnight
        ((3, 4, 5, 6), [1, 1, 1, 1]),  # daily
        ((10, 3), [2]),  # the computer's date was put right
    ],
)
def test_a_released_journal_is_divided_by_its_dates(days, expected):
    assert sizes([Entry(at=0, action="note", text="x", on=f"2025-03-{day:02}") for day in days]) == expected


def test_entries_with_no_date_divide_nothing():
    journal = [Entry(at=0, action="note", text="x", on=on) for on in ("", "Tuesday", "2025-03-01")]
    assert [night.title for night in GameNights(journal).all()] == ["Game night 1"]


def test_a_released_entry_may_have_been_written_just_before_midnight():
    last = Entry(at=0, action="note", text="x", on="2025-03-01")
    assert [is_over(last, datetime(2025, 3, 2, hour).timestamp()) for hour in (5, 6)] == [False, True]


def test_printing_is_divided_by_game_nights_and_takes_one_as_its_span(session, wall):
    assert "Game night" not in printed(session)
    for text in ("second", "third"):
        wall.wait(days=7)
        note(session, text)
    assert printed(session).count("# Game night") == 3
    second = printed(session, night="2")
    assert "Game night 2 · 13 January 2026" in second
    assert ("second" in second, "third" in second, "Kit" in second) == (True, False, False)
    assert printed(session, night="last") == printed(session, night="3")
    with pytest.raises(Refusal, match=r"no game night “4”\. Give a number from 1 to 3"):
        printed(session, night="4")


def test_a_rest_folds_to_each_ones_numbers_before_and_after(session):
    session.commit([*BLOWS, *TWO_NIGHTS])
    folded = printed(session, fold_rests=True)
    # Kit: 12 − 9 = 3, + 2 + 3. Tom: 10 − 4 = 6, + 1 + 1.
    assert folded.endswith(
        "- 05:00 Rest ×2 for Kit and Tom, since Day 1, 08:00. (Kit: Health 3 → 8; Tom: Health 6 → 8)\n"
    )
    assert "Health 3 → 5" not in folded
    assert "Health 3 → 5" in printed(session)
    assert "Health 3 → 5" in printed(session, fold_rests=True, who=["Kit"])


def test_what_the_gm_did_between_two_nights_is_not_folded_away(session):
    session.commit([*BLOWS, TWO_NIGHTS[0], {"do": "advance", "to": "Day 2 12:00"}])
    note(session, "A quiet day")
    session.commit([TWO_NIGHTS[1]])
    folded = printed(session, fold_rests=True)
    assert folded.index("Kit: Health 3 → 5") < folded.index("A quiet day") < folded.index("Kit: Health 5 → 8")


def test_a_folded_rest_names_no_secret_sleeper_to_the_players(session):
    session.commit([*BLOWS, *TWO_NIGHTS, {"do": "correct", "who": "Tom", "secret": True}])
    folded = printed(session, fold_rests=True, for_players=True)
    assert "Kit: Health 3 → 8" in folded
    assert "Tom" not in folded


def test_the_command_line_takes_a_game_night(session, tmp_path, capsys):
    words = [
        "print",
        str(session.path),
        "--pdf",
        str(tmp_path / "out.pdf"),
        "--layout",
        "journal",
        "--night",
        "2",
    ]
    assert run_command(parse(words, list(SYSTEMS)), SYSTEMS) == FAILED
    assert "no game night “2”" in capsys.readouterr().err
