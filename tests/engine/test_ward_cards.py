"""What a character's card says, in every game, and that places and portraits last."""

from base64 import b64encode

import pytest

from tests.storage.importing import imported
from tests.table import SYSTEMS, Table
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.icons import Icon
from tracker.engine.model.display import Gauge
from tracker.engine.model.privacy import without_secrets
from tracker.engine.simulation.play import apply
from tracker.engine.views.character_view import character_view
from tracker.engine.views.ward import ward_card
from tracker.session.amending import erase
from tracker.session.samples import sample_steps
from tracker.session.session import Session
from tracker.storage.tables.exporting import roster_csv

PORTRAIT = b64encode(b"\xff\xd8\xff" + bytes(8_990)).decode()
INJURING = {"tiered": {"tier": "harmful"}, "bedrest": {"levels": 1}}
every_game = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def card(state, name):
    return ward_card(state, character_view(state, state.anyone(name)))


def table_with_ada(system="critical", **inputs):
    table = Table(system)
    required = {column.key: 12 for column in table.system.table("roster").columns[1:] if column.required}
    table.do("add", name="Ada", **required, **inputs)
    return table


@every_game
def test_every_game_takes_a_place_and_an_icon(system):
    table = table_with_ada(system)
    inputs = INJURING.get(system.info.id, {})
    table.do(system.injuries.action, who="Ada", name="Arrow", location="L. wrist", icon="fire", **inputs)
    shown = card(table.state, "Ada")
    assert [(line.title, line.icon) for line in shown.ailments] == [("Arrow", Icon.FIRE)]
    assert table["Ada"]["body"] == [{"name": "Arrow", "regions": ["left_hand"]}] * (system.info.id != "fate")


@every_game
def test_in_each_sample_every_timed_injury_says_when_and_nobody_dying_is_green(system):
    state = WorkingCampaign(system, apply(system, Table(system).campaign, sample_steps(system)).campaign)
    cards = [card(state, sheet.id) for sheet in state.party.values()]
    assert any(shown.is_hurt for shown in cards)
    timed = {event.injury for sheet in state.party.values() for event in state.events(sheet)}
    assert [
        line.title for shown in cards for line in shown.ailments if line.id in timed and not line.time
    ] == []
    assert all(shown.gauge.tone == "danger" for shown in cards if shown.urgency.name == "DYING")


@pytest.mark.parametrize(
    ("health", "words", "tone"),
    [
        (12, "Unhurt", "good"),
        (7, "Hurt", "good"),
        (6, "Badly hurt", "warning"),
        (3, "Barely standing", "danger"),
    ],
)
def test_a_bars_colour_follows_its_words(health, words, tone):
    shown = card(table_with_ada(health=health).state, "Ada")
    assert (shown.words, shown.gauge.tone) == (words, tone)


def test_a_small_pool_is_pips_and_a_track_is_drawn_by_what_is_marked():
    assert (Gauge("Luck", 2, 3).as_pips, Gauge("Health", 2, 16).as_pips) == (True, False)
    stress = Gauge("Stress", 7, 9, fills=True, reading="2 of 9 marked")
    assert (stress.as_pips, stress.drawn) == (True, 2)


def test_the_gravest_injury_is_number_one_and_what_has_no_place_is_only_listed():
    table = table_with_ada()
    table.do("injure", who="Ada", name="Cracked ribs", recovery="4d")
    table.do("injure", who="Ada", name="Broken arm", treatment_required=True, recovery="9d")
    table.do("injure", who="Ada", name="Cut throat", timer="2h")
    table.do("mark", who="Ada", name="Lost left hand", lost=True)
    assert [(line.title, line.number, line.time) for line in card(table.state, "Ada").ailments] == [
        ("Cut throat", 1, "dies in 2 h"),
        ("Broken arm", 0, "untreated"),
        ("Cracked ribs", 2, "4 days"),
        ("Lost left hand", 0, "for good"),
    ]


def test_a_vehicle_has_no_figure_until_it_is_turned_on():
    table = table_with_ada(figure=False)
    table.do("injure", who="Ada", name="Cracked head gasket")
    assert (card(table.state, "Ada").has_figure, table["Ada"]["body"]) == (False, [])
    table.do("correct", who="Ada", figure=True)
    assert table["Ada"]["body"] == [{"name": "Cracked head gasket", "regions": ["head"]}]


def test_a_place_is_corrected_and_cleared():
    table = table_with_ada()
    table.do("injure", who="Ada", name="Gash", location="neck")
    table.do("correct", who="Ada", injury="Gash", location="right foot")
    assert table["Ada"]["body"] == [{"name": "Gash", "regions": ["right_foot"]}]
    table.do("correct", who="Ada", injury="Gash", location=None)
    assert table["Ada"]["body"] == []


def test_a_mark_that_an_injury_leaves_is_in_its_place():
    table = table_with_ada()
    table.do(
        "injure",
        who="Ada",
        name="Gash",
        location="left shin",
        recovery="1d",
        procedure="advanced",
        consequence="Limp",
    )
    table.do("advance", by="2d")
    assert table["Ada"]["body"] == [{"name": "Limp", "regions": ["left_shin"]}]


def test_injuries_that_merge_keep_all_their_places():
    table = table_with_ada("tiered")
    table.do("injure", who="Ada", tier="trivial", name="Bruise", location="left hand", count=4)
    table.do("injure", who="Ada", tier="trivial", name="Concussion")
    assert [injury["regions"] for injury in table["Ada"]["body"]] == [["head", "left_hand"]]


def test_a_secret_injury_is_not_on_the_players_figure():
    table = table_with_ada()
    table.do("injure", who="Ada", name="Bite", location="neck", secret=True)
    table.do("injure", who="Ada", name="Cracked ribs")
    players = WorkingCampaign(table.system, without_secrets(table.campaign))
    assert [(line.number, line.regions) for line in card(players, "Ada").ailments] == [(1, ("chest",))]


@pytest.mark.parametrize(
    ("portrait", "reason"),
    [
        ("not a picture", "PNG or JPEG"),
        (b64encode(b"GIF89a").decode(), "PNG or JPEG"),
        (PORTRAIT * 2, "at most 9 kB"),
    ],
    ids=["words", "other format", "too long"],
)
def test_a_step_with_a_bad_portrait_is_refused(portrait, reason):
    assert reason in table_with_ada().refused("correct", who="Ada", portrait=portrait).reason


@every_game
def test_portraits_and_places_survive_export(system):
    table = table_with_ada(system, portrait=PORTRAIT, figure=False)
    table.do("mark", who="Ada", name="Hook", location="left hand", lost=True, icon="bone")
    [ada] = imported(roster_csv(system, table.campaign).decode("utf-8-sig"), system=system).party
    assert (ada.portrait, ada.figure) == (PORTRAIT, False)
    assert (ada.marks[0].location, ada.marks[0].lost, ada.marks[0].icon) == ("left hand", True, Icon.BONE)


def test_portraits_and_places_survive_the_eraser(tmp_path):
    add = {"do": "add", "name": "Ada", "max_health": 12}
    session = Session.create(tmp_path / "test.sawbones", SYSTEMS["critical"], "Test", [add])
    session.commit([{"do": "damage", "who": "Ada", "amount": 5}])
    session.commit([{"do": "correct", "who": "Ada", "portrait": PORTRAIT}])
    session.commit([{"do": "injure", "who": "Ada", "name": "Gash", "location": "neck"}])
    erase(session, {"do": "strike", "back": 3})
    [ada] = session.campaign.party
    session.close()
    assert (ada.health, ada.portrait, ada.injuries[0].location) == (12, PORTRAIT, "neck")
