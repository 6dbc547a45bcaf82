"""The GM's forecast speaks of pools and of permanent injuries, as well as of the date."""

import pytest

from tests.table import Table
from tracker.engine.actions.templates import template_from
from tracker.engine.views.character_view import character_view
from tracker.engine.views.outlook import outlook, party_outlook
from tracker.engine.views.prognosis import prognosis


def said(table):
    """The first character's line, and the party's."""
    state = table.state
    ahead = [(character_view(state, sheet), prognosis(state, sheet)) for sheet in state.party.values()]
    return outlook(state, *ahead[0]), ". ".join(filter(None, party_outlook(state, ahead)))


@pytest.mark.parametrize(
    ("system", "pool", "own", "party"),
    [
        (
            "critical",
            "Health",
            "19 Health back on Day 20, if they rest each night and each night gives 1 Hit.",
            "Everyone is fit on Day 20. If they rest each night and each night gives 1 Hit.",
        ),
        ("tiered", "Vitality", "19 Vitality still to regain.", "Dov has 19 Vitality to regain"),
        (
            "squad",
            "HITS",
            "19 HITS back on Day 8, if they take 7 days of R&R.",
            "Everyone is fit on Day 8. If they take 7 days of R&R.",
        ),
    ],
)
def test_a_low_pool_is_something_to_wait_for(system, pool, own, party):
    table = Table(system)
    table.do("add", name="Dov", **{f"max_{pool.lower()}": 20})
    assert said(table) == ("", "Everyone is fit")
    table.do("correct", who="Dov", **{pool.lower(): 1})
    assert said(table) == (own, party)
    assert table["Dov"]["fit_at"] == "Day 1 08:00:00"


def test_both_dates_are_named_and_a_permanent_injury_holds_up_neither(party):
    party.do("injure", who="Ana", name="Lost eye")
    party.do("injure", who="Ana", recovery="3d")
    own, everyone = said(party)
    assert own.startswith("Fit again on Day 4. Lost eye has no recovery time. 10 Health back on Day 11, if")
    assert everyone.startswith("Everyone is fit on Day 11. Injuries healed on Day 4. If they rest each night")
    assert party["Ana"]["fit_at"] is None


def test_it_says_when_a_treatment_could_be_sooner():
    table = Table("bedrest")
    table.do("add", name="Hild")
    table.do("wound", who="Hild", levels=2)
    assert said(table)[1].endswith("Could be sooner with Healing check for Hild.")


def test_a_status_in_words_is_no_pool_and_a_half_healed_wound_is_kept_whole():
    table = Table("bedrest")
    table.do("add", name="Hild")
    table.do("wound", who="Hild", levels=2)
    assert "regain" not in " ".join(said(table))
    table.do("rest")
    while table["Hild"]["levels"] == 2:
        table.do("advance", next_event=True)
    (wound,) = table.campaign.party[0].injuries
    assert (wound.levels, template_from(table.state, wound)["levels"]) == (1, 2)
