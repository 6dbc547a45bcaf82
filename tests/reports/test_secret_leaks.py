"""Ways in which a secret could show through something that is not itself secret."""

import pytest

from tests.reports.parties import RULES, add, injure, markdown
from tests.table import Table
from tracker.reports.view import View
from tracker.systems.rulebook.format.loading import from_toml
from tracker.systems.rulebook.system import rulebook_system
from tracker.ui.players.board import board


def journal(table):
    return markdown(table, "journal", for_players=True)


def screen(table):
    return board(table.system, table.campaign, exact=True)


def deleted_by_hand(table):
    """Remove every injury with no step, as an edit of the file does."""
    party = tuple(sheet.replace(injuries=()) for sheet in table.campaign.party)
    table.campaign = table.campaign.replace(party=party)


@pytest.fixture
def table():
    table = Table("critical")
    add(table, "Ash")
    return table


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_secret_injury_that_is_deleted_by_hand_stays_out_of_the_journal(rules, from_the_start):
    table = Table(rules)
    add(table, "Ash")
    injure(table, "Ash", "Hush wound", secret=from_the_start)
    if not from_the_start:
        table.do("correct", who="Ash", injury="Hush wound", secret=True)
    deleted_by_hand(table)

    assert "Hush" in markdown(table, "journal")
    assert "Hush" not in journal(table)


def test_revealing_a_secret_reveals_its_lines_for_good(table):
    injure(table, "Ash", "Curse", secret=True)
    table.do("correct", who="Ash", injury="Curse", secret=False)
    assert "Curse" in journal(table)

    table.do("remove", who="Ash", injury="Curse")
    assert "Curse" in journal(table).splitlines()[5]


def test_a_secret_that_is_revealed_and_hidden_again_stays_hidden(table):
    injure(table, "Ash", "Curse", secret=True)
    for secret in (False, True):
        table.do("correct", who="Ash", injury="Curse", secret=secret)
    deleted_by_hand(table)

    assert "Curse" not in journal(table)


def test_a_secret_foes_turn_changes_nothing_on_the_screen(table):
    add(table, "Bel")
    table.do("foes", name="Lurker", max_health=5, initiative=10, secret=True)
    table.do("fight", initiative={"Ash": 15, "Bel": 5})
    before = screen(table)
    table.do("next_turn")

    assert screen(table) == before
    assert before.heading == "Round 1 · Ash's turn"


def test_a_secret_foe_who_acts_first_leaves_the_turn_with_the_first_known_combatant(table):
    table.do("foes", name="Lurker", max_health=5, initiative=20, secret=True)
    table.do("fight", initiative={"Ash": 15})

    assert [tile.has_turn for tile in screen(table).tiles] == [True]


@pytest.mark.parametrize(
    ("count", "hidden", "shown"),
    [
        (3, "Archer 2", ["Archer 1", "Archer 2"]),
        (3, "Archer 1", ["Archer 1", "Archer 2"]),
        (2, "Archer 1", ["Archer"]),
    ],
)
def test_a_hidden_foe_leaves_no_gap_in_the_numbers(table, count, hidden, shown):
    table.do("foes", name="Archer", max_health=5, count=count)
    table.do("fight")
    table.do("correct", who=hidden, secret=True)

    assert [foe.name for foe in screen(table).order if foe.foe] == shown


def test_a_secret_double_leaves_no_gap_in_the_party_or_the_journal(table):
    add(table, "Ash", secret=True)
    add(table, "Ash")

    assert [tile.card.name for tile in screen(table).tiles] == ["Ash (1)", "Ash (2)"]
    assert "Ash (2) joins" in journal(table) and "(3)" not in journal(table)


def test_players_do_not_see_what_a_condition_asks_the_gm(table):
    table.do("condition", who=["Ash"], name="Fever", every="1h", ask="Hush: does it spread?")
    (seen,) = View(table.system, table.campaign, for_players=True).party

    assert [(condition.name, condition.ask) for condition in seen.sheet.active_conditions] == [("Fever", "")]
    assert "Hush" not in markdown(table, for_players=True) + journal(table) + str(screen(table))


def test_a_merged_injury_keeps_its_deadline_secret_if_any_part_did():
    table = Table("tiered")
    add(table, "Ash")
    table.do("injure", who="Ash", tier="trivial", name="Hex", secret_deadline=True)
    table.do("injure", who="Ash", tier="trivial", name="Bruise", count=4)

    assert [(injury.tier, injury.secret_deadline) for injury in table.campaign.party[0].injuries] == [
        ("harmful", True)
    ]


def test_a_secret_supplies_counter_is_not_named_in_the_players_journal(table):
    table.do("counter", name="Hush kits", value=5)
    table.do("option", supplies_counter="Hush kits")
    injure(table, "Ash", "Gut wound", timer="1h")
    table.do("stabilize", healer="Ash", who="Ash", injury="Gut wound", result={"success": True})
    table.do("counter", name="Hush kits", secret=True)

    assert "Hush kits 5 → 4" in markdown(table, "journal")
    assert "Hush" not in journal(table)


@pytest.mark.parametrize("rules", ["bedrest", "tiered"])
def test_rests_that_only_a_secret_injury_needs_are_not_shown(rules):
    plain, secretive = both = Table(rules), Table(rules)
    for table in both:
        add(table, "Ash")
        add(table, "Bel")
        injure(table, "Bel", "Cut", 1)
    injure(secretive, "Ash", "Hush wound", 1, secret=True, **({"treated": True} if rules == "tiered" else {}))
    for table in both:
        table.do("advance", by="3d", rest=True)

    assert markdown(secretive, "journal").count("Ash") > 2
    assert journal(secretive) == journal(plain)


def test_a_secret_characters_rest_does_not_hide_the_others():
    plain, secretive = both = Table("tiered"), Table("tiered")
    add(secretive, "Hush", secret=True)
    injure(secretive, "Hush", "Cut", 1)
    for table in both:
        add(table, "Bel")
        injure(table, "Bel", "Cut", 1)
        table.do("advance", by="3d", rest=True)

    assert journal(secretive) == journal(plain)


def test_a_secret_foes_turn_is_not_lent_to_somebody_who_is_down(table):
    table.do("foes", name="Bandit", max_health=5, initiative=12)
    table.do("foes", name="Lurker", max_health=5, initiative=10, secret=True)
    table.do("fight", initiative={"Ash": 15})
    table.do("down", who="Bandit")
    table.do("next_turn")

    assert screen(table).heading == "Round 1 · Ash's turn"


def test_a_rest_that_only_a_secret_needs_is_not_listed_until_the_secret_is_revealed():
    table = Table("tiered")
    add(table, "Ash")
    injure(table, "Ash", "Curse", 1, secret=True)
    table.do("remind", text="Wolves", after="20h")  # stops the skip in the first night
    table.do("advance", by="3d", rest=True)
    assert "Full Rest" in markdown(table)
    assert "Full Rest" not in markdown(table, for_players=True)

    table.do("correct", who="Ash", injury="Curse", secret=False)
    assert "## Work" in markdown(table, for_players=True)


def test_a_deleted_injury_that_was_made_secret_on_a_later_game_night_stays_hidden(table):
    injure(table, "Ash", "Curse")
    table.do("game_night")
    table.do("correct", who="Ash", injury="Curse", secret=True)
    deleted_by_hand(table)

    assert "Curse" not in journal(table)


def test_a_condition_that_names_anothers_turn_is_about_them_too():
    table = Table("basic")
    for name in ("Ash", "Bel"):
        table.do("add", name=name)
    table.do("fight", initiative={"Ash": 9, "Bel": 4})
    [entry] = table.do(
        "condition", who="Ash", name="Dazed", lasts="1 round", turn_at="start", turn_of="Bel"
    ).entries
    assert "Bel" in entry.text
    assert table.state.anyone("Bel").id in entry.about


def test_the_roll_for_a_secret_injurys_time_is_kept_from_the_players():
    rules = 'format = 2\ntitle = "Pox"\npools.hp.max = "5"\n'
    rules += 'injuries.pox.stages.hidden.after = { time = "1 day", then = [{ stage = "next" }] }\n'
    rules += 'injuries.pox.stages.sore.after = { time = "1d4 days", then = [{ end = true }] }'
    table = Table(rulebook_system("own", from_toml(rules)))
    table.do("add", name="Ash")
    table.do("add_injury", who="Ash", kind="pox", secret=True)
    table.do("advance", by="1d")
    [entry] = table.do("answer", result={"rolls": [2]}).entries
    assert ("Pox" in entry.text, len(entry.secrets)) == (True, 1)
