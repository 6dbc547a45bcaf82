"""The starter table: what it holds, which steps it fills in, and each of its rows played to its end."""

import pytest

from tests.table import Table
from tracker.engine.base.body import Region
from tracker.engine.entry.injury_rows import offered_rows
from tracker.engine.entry.picking import Picking
from tracker.engine.entry.proposal import Proposal
from tracker.engine.simulation.injury_tables import starter_table

SHEETS = {
    "critical": {"max_health": 30, "expertises": ["Surgery"]},
    "tiered": {"max_vitality": 20},
    "bedrest": {},
    "squad": {"max_hits": 12},
    "basic": {},
    "srd5": {},
}
every_game = pytest.mark.parametrize("game", SHEETS)


def party(game):
    table = Table(game)
    for name in ("Ilse", "Dov"):
        table.do("add", name=name, **SHEETS.get(game, {}))
    return table


def picking_for(table, randint=max):
    step = {"do": table.system.injuries.action, "who": table.campaign.party[0].id}
    proposal = Proposal(table.system, table.campaign, step)
    return proposal, Picking(proposal, randint)


def nurse(table, game):
    """Give the care that the game asks for, with every roll a success, and wait."""
    injury, care = table.campaign.party[0].injuries[0], {"healer": "Dov", "who": "Ilse"}
    care["injury"] = injury.id
    if game == "critical":
        if injury.timer:
            hours = {"hours": 6} if injury.to_survive else {}
            table.do("stabilize", **care, result={"success": True, "hits": 3}, **hours)
        if injury.procedure or injury.treatment_required:
            step = f"{injury.procedure}_treatment" if injury.procedure else "treatment"
            table.do(step, **care, takes="1h", result={"success": True})
        table.do("advance", by="13w")
    elif game == "tiered":
        if injury.tier == "grave":
            table.do("tend", **care, professional=True, outcome="harmful")
        table.do("advance", by="5d", rest=True)
    elif game == "bedrest":
        table.do("rest", who=["Ilse"], days=4 * 15 + 10)
        table.do("advance", by="71d")
    elif game == "squad":
        table.do("r_and_r")
        table.do("advance", by="2w")
    else:
        if game == "basic":
            table.do("treat", **care, result={"outcome": "success"})
        table.do("advance", by="13w")


@every_game
def test_every_row_is_taken_with_nothing_typed_and_heals_with_the_care_that_it_asks_for(game):
    table = party(game)
    start, (proposal, picking) = table.campaign, picking_for(table)
    rows = [row for row in picking.shown if row.source.is_starter]
    assert len(rows) >= (40 if game == "squad" else 60)
    for row in rows:
        picking.light(row)
        assert proposal.start, (row.name, proposal.refusal)
        table.campaign = proposal.start.outcome.campaign
        (injury,) = table.campaign.party[0].injuries
        assert (injury.name, injury.effect, table.campaign.typed_injuries) == (row.name, row.effect, ())
        nurse(table, game)
        ilse = table.campaign.party[0]
        assert (row.name, ilse.injuries, ilse.marks, ilse.dead) == (row.name, (), (), False)
        assert not table.campaign.prompts
        table.campaign = start


def test_each_row_with_a_death_timer_kills_if_nobody_helps():
    table = party("critical")
    proposal, picking = picking_for(table)
    deadly = [row for row in picking.shown if "timer" in row.template.inputs]
    assert len(deadly) >= 10
    for row in deadly:
        picking.light(row)
        table.campaign = proposal.start.outcome.campaign
        table.do("advance", by="6d")
        assert [prompt.kind for prompt in table.campaign.prompts] == ["deadline"], row.name


@every_game
def test_the_rows_cover_every_region_and_every_roll_and_each_is_one_line(game):
    state = Table(game).state
    rows = [row for row in offered_rows(state) if row.source.is_starter]
    for region in Region:
        assert sum(row.distance_at(region.label) == 0 for row in rows) >= 3, region
    assert (str(starter_table(state).dice), starter_table(state).flaws()) == ("1d100", [])
    assert all(10 <= len(row.effect) <= 66 for row in rows)


@pytest.mark.parametrize("game", ["cairn", "fate", "blades"])
def test_a_game_that_it_was_not_written_for_has_none(game):
    assert (
        "no table called" in party(game).refused("add_injury", who="Ilse", name="Cut", table="Starter").reason
    )


def test_it_fills_in_only_a_step_that_names_it():
    table = party("critical")
    table.do("injure", who="Dov", name="Broken arm", recovery="3d")
    table.do("injure", who="Ilse", name="Broken arm", recovery="3d", table="Starter")
    assert (table["Dov"]["fit_at"], table["Ilse"]["fit_at"]) == ("Day 4 08:00:00", None)
    assert "No injury table has rolls" in table.refused("injure", who="Dov", roll=3).reason


def test_a_table_of_the_gms_called_starter_comes_first():
    table = party("tiered")
    table.do("template", name="Broken arm", tier="grave", table="Starter")
    table.do("injure", who="Ilse", name="Broken arm", table="Starter")
    assert table["Ilse"]["grave"] == 1


@pytest.mark.parametrize("step", ["injure", "add_injury"])
def test_both_of_basics_steps_can_name_it(step):
    table = party("basic")
    table.do(step, who="Ilse", name="Broken arm", table="Starter", location="left arm")
    (injury,) = table.campaign.party[0].injuries
    assert (injury.numbers, injury.location, injury.stage) == ({"days": 28}, "left arm", "untreated")


def test_a_rulebooks_table_of_injuries_is_a_table_like_any_other():
    table = party("cairn")
    assert list(dict.fromkeys(row.source.label for row in offered_rows(table.state))) == [
        "Scars",
        "Which bone",
    ]
    table.do("add_injury", who="Ilse", table="Which bone", roll=4, secret=True)
    table.do("add_injury", who="Dov", table="Scars", name="A broken bone", result={"rolls": [1]})
    injuries = [injury for sheet in table.campaign.party for injury in sheet.injuries]
    assert [(injury.name, injury.kind, injury.secret) for injury in injuries] == [
        ("Broken arm", "ailment", True),
        ("Broken leg", "ailment", False),
    ]


def test_what_was_typed_is_offered_again_after_the_gms_tables_with_nothing_secret_in_it():
    table = party("critical")
    table.do("template", name="Lost ear")
    table.do(
        "injure", who="Ilse", name="Ghoul bite", recovery="3d", gm_notes="She will turn", location="neck"
    )
    table.do("injure", who="Ilse", name="Parasite", secret=True)
    table.do("injure", who="Ilse", name="Slow poison", timer="3d", secret_deadline=True)
    table.do("injure", who="Dov", name="Lost ear")
    rows = offered_rows(table.state)
    assert [row.name for row in rows[:3]] == ["Lost ear", "Ghoul bite", "Black eye"]
    assert rows[1].template.inputs == {"recovery": "3d"}
    table.do("remove_template", name="ghoul bite", table="Typed before")
    assert table.campaign.typed_injuries == ()


@pytest.mark.parametrize(
    ("typed", "clicked", "name", "location"),
    [
        ("broken left arm", None, "Broken arm", "Left arm"),
        ("broken", Region.RIGHT_FOREARM, "Broken arm", "Right forearm"),
        ("disl", Region.LEFT_UPPER_ARM, "Dislocated shoulder", "Left shoulder"),
        ("deep c", Region.LEFT_SHIN, "Deep cut", "Left shin"),
        ("broken arm", None, "Broken arm", "Arm"),  # a side is never guessed
        ("Owlbear bite", Region.NECK, "Owlbear bite", "Neck"),
    ],
)
def test_words_and_a_click_find_a_row_and_place_it(typed, clicked, name, location):
    proposal, picking = picking_for(party("tiered"))
    picking.point_at(clicked)
    picking.search(typed)
    (injury,) = proposal.start.outcome.campaign.party[0].injuries
    assert (injury.name, injury.location) == (name, location)
