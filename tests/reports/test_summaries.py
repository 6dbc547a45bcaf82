import pytest

from tests.evenings import BLOWS, PARTY, TWO_NIGHTS
from tests.table import SYSTEMS
from tracker.reports.downtime import before_and_after
from tracker.reports.markdown import as_markdown, summary_markdown
from tracker.reports.recap import recap
from tracker.reports.request import Request, report
from tracker.reports.summary import in_a_line
from tracker.reports.view import View
from tracker.session.downtime import DowntimeWatch
from tracker.session.samples import sample_steps
from tracker.session.session import Session

SECRETS = (
    {"do": "condition", "who": "Kit", "name": "Larva", "secret": True, "lasts": "30h"},
    {"do": "condition", "who": "Kit", "name": "Hex", "secret": True},
    {"do": "add", "name": "Spy", "max_health": 8, "secret": True},
    {"do": "damage", "who": "Spy", "amount": 3},
    {"do": "remind", "text": "Ambush", "after": "9d"},
    {"do": "note", "text": "Traitor"},
)
SECRET_WORDS = ("Larva", "Hex", "Spy", "Ambush", "Traitor")


@pytest.fixture
def session(tmp_path, wall):
    session = Session.create(tmp_path / "road.sawbones", SYSTEMS["critical"], "Road", PARTY)
    yield session
    session.close()


def lines(paragraphs):
    return [in_a_line(paragraph) for paragraph in paragraphs]


def left_off(session, wall):
    return recap(session.system, session.campaign, session.journal, wall.now)


def after(session, *steps):
    watch = DowntimeWatch(session)
    session.commit(steps)
    return before_and_after(session.system, *watch.latest) if watch.follow(going_on=False) else None


def test_where_we_left_off_tells_what_happened_who_is_hurt_what_comes_next_and_the_last_note(session, wall):
    wall.wait(days=7)
    session.commit([{"do": "fight"}, *BLOWS, {"do": "end_fight"}, *TWO_NIGHTS])
    session.commit([{"do": "remind", "text": "The bill is due", "at": "Day 4 09:00", "for_players": True}])
    session.commit([{"do": "note", "text": "They leave by the north gate."}])
    wall.wait(days=12)
    told = left_off(session, wall)
    assert told.subtitle == "game night 2, 12 days ago"
    assert lines(told.aloud) == [
        "From Day 1 to Day 3, the party fought once and rested twice.",
        "Kit is down to 8 of 12 Health.",
        "Tom is down to 8 of 10 Health.",
        "Still to come: The bill is due (Day 4, 09:00).",
        "No injury keeps them from setting out.",
    ]
    assert lines(told.private) == ["Your note: “They leave by the north gate.”"]


def test_an_hour_of_notes_between_two_games_is_not_the_night_that_is_recalled(session, wall):
    session.commit([*BLOWS, *TWO_NIGHTS])
    wall.wait(days=3)
    session.commit([{"do": "note", "text": "Buy dice"}])
    wall.wait(days=4)
    told = left_off(session, wall)
    assert (told.subtitle, lines(told.private)) == ("game night 1, 7 days ago", ["Your note: “Buy dice”"])


def test_a_rest_ends_with_each_one_before_and_after(session):
    session.commit(BLOWS)
    told = after(session, *TWO_NIGHTS)
    assert (told.title, told.subtitle) == ("After Rest ×2", "1 day 21 h later, Day 3, 05:00")
    assert [row.spoken for row in told.table] == [
        "Kit. Before: Health 3 / 12. After: Health 8 / 12. Left: 4 Health.",
        "Tom. Before: Health 6 / 10. After: Health 8 / 10. Left: 2 Health.",
    ]
    assert "| Kit | Health 3 / 12 | Health 8 / 12 | 4 Health |" in summary_markdown(told)


def test_the_table_tells_what_healed_what_ended_and_what_is_left(session):
    session.commit(
        [
            {"do": "injure", "who": "Kit", "name": "Sprain", "recovery": "2d"},
            {"do": "injure", "who": "Kit", "name": "Rib", "recovery": "9d"},
            {"do": "condition", "who": "Kit", "name": "Dizzy", "lasts": "1d"},
            {"do": "condition", "who": "Kit", "name": "Hexed"},
        ]
    )
    (row,) = after(session, {"do": "advance", "by": "3d"}).table
    assert row.spoken == (
        "Kit. Before: Sprain, Rib, Dizzy, Hexed. After: Sprain healed on Day 3, No longer Dizzy."
        " Left: Rib (6 days left), Hexed."
    )


def test_a_short_skip_has_no_summary_nor_has_a_long_one_with_nothing_to_tell(session):
    assert after(session, {"do": "advance", "by": "3d"}) is None
    session.commit(BLOWS)
    assert after(session, {"do": "advance", "by": "7h"}) is None
    assert after(session, {"do": "advance", "by": "8h"}).title == "8 h later"


def test_a_rest_that_stops_for_its_results_has_one_summary_at_the_end(session):
    session.commit([BLOWS[0], {"do": "rest", "who": ["Kit"], "start": "Day 1 22:00"}])
    watch, before = DowntimeWatch(session), session.campaign
    session.commit([{"do": "advance", "to": "Day 2 12:00"}])
    assert not watch.follow(going_on=True)
    session.commit([{"do": "answer", "result": {"hits": 2}}])
    assert not watch.follow(going_on=True)
    session.commit([{"do": "advance", "to": "Day 2 12:00"}])
    assert watch.follow(going_on=False)
    assert watch.latest[:2] == (before, session.campaign)
    session.undo()
    assert (watch.follow(going_on=False), watch.latest) == (False, None)


def test_secrets_are_never_among_what_is_read_aloud_or_printed_for_players(session, wall):
    session.commit([*BLOWS, *SECRETS])
    rested = after(session, {**TWO_NIGHTS[0], "who": ["Kit", "Tom"]}, TWO_NIGHTS[1])
    wall.wait(days=7)
    told = left_off(session, wall)
    paper = report(session.system, session.campaign, session.journal, Request("recap", for_players=True))
    public = " ".join((summary_markdown(rested), *lines(told.aloud), as_markdown(paper)))
    assert "Kit" in public
    assert [word for word in SECRET_WORDS if word in public] == []
    assert [word for word in SECRET_WORDS if word not in " ".join(lines(told.private))] == [
        "Larva"
    ]  # it ended


@pytest.mark.parametrize("rules", [key for key in SYSTEMS if key != "rulebook"])
def test_every_sample_is_recalled_with_those_who_are_injured(rules, tmp_path, wall):
    session = Session.create(tmp_path / "a.sawbones", SYSTEMS[rules], "A", sample_steps(SYSTEMS[rules]))
    session.close()
    told = left_off(session, wall)
    text = " ".join(lines((*told.aloud, *told.private)))
    party = View(session.system, session.campaign, for_players=False).party
    cards = (card for member in party if member.sheet.present for card in member.description.injuries)
    names = [card.title for card in cards]
    assert names
    assert [name for name in names if name not in text] == []
