"""The GM's forecast speaks of pools and of permanent injuries, as well as of the date."""

import pytest

from tests.table import Table
from tracker.engine.actions.templates import template_from
from tracker.engine.views.character_view import character_view
from tracker.engine.views.forecast import forecast, outlook, party_outlook


def said(table):
    """The first character's line, and the party's."""
    state = table.state
    ahead = [(character_view(state, sheet), forecast(state, sheet)) for sheet in state.party.values()]
    return outlook(state, *ahead[0]), party_outlook(state, ahead)


@pytest.mark.parametrize(
    ("system", "pool"), [("critical", "Health"), ("tiered", "Vitality"), ("squad", "HITS")]
)
def test_a_low_pool_is_something_to_wait_for(system, pool):
    table = Table(system)
    table.do("add", name="Dov", **{f"max_{pool.lower()}": 20})
    assert said(table) == ("", "No injuries to wait for.")
    table.do("correct", who="Dov", **{pool.lower(): 1})
    assert said(table) == (f"19 {pool} still to regain.", f"Dov has 19 {pool} to regain.")
    assert table["Dov"]["fit_at"] == "Day 1 08:00:00"


def test_a_permanent_injury_holds_up_no_date_but_fit_at(party):
    party.do("injure", who="Ana", name="Lost eye")
    party.do("injure", who="Ana", recovery="3d")
    assert said(party) == (
        "Fit again on Day 4. Lost eye has no recovery time. 10 Health still to regain.",
        "The party is fit on Day 4. Ana, Brom and Cyr have Health to regain.",
    )
    assert party["Ana"]["fit_at"] is None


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
