"""Whatever a system does with harm, ticks hold up neither a skip nor a forecast."""

import pytest

from tests.engine.test_ticks import poison, table_of
from tests.table import Table
from tracker.engine.actions import day_picking
from tracker.engine.api.tick_budget import MOST_TICKS, MOST_TICKS_AHEAD
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.entry.proposal import Proposal
from tracker.engine.forms.blocks import Tick
from tracker.engine.views.forecast import forecast
from tracker.systems import RULEBOOKS


def ahead_of(table):
    return forecast(WorkingCampaign(table.system, table.campaign), table.campaign.party[0])


def scratched():
    table = table_of("bedrest")
    poison(table, name="Thorns", lasts="3 rounds")
    table.do("advance", by="1m")
    return table


@pytest.mark.parametrize("every", ["1 round", "50m", "1d"])
def test_harm_that_outruns_the_rest_that_would_end_it_has_no_date(played, every):
    table = scratched()
    poison(table, every=every, damage=5, ends_with="rest")
    played.clear()
    ahead = ahead_of(table)
    assert (ahead.at, ahead.waits_for) == (None, "Poisoned to end")
    assert len(played) <= MOST_TICKS_AHEAD + 1


def test_harm_that_ends_still_has_a_date():
    table = scratched()
    poison(table, lasts="1h")
    assert ahead_of(table).at


@pytest.mark.parametrize("names", [("Tam",), ("Kit", "Tam")])
def test_a_skip_over_too_many_ticks_that_do_not_add_up_is_refused_by_name(played, monkeypatch, names):
    table = table_of(most=1_000_000, names=names)
    monkeypatch.setitem(vars(table.system.harm), "adds_up", False)
    table.do("condition", who=list(names), name="Itch", every="1d", damage=1)
    poison(table)
    table.do("advance", by="1h")
    assert table["Tam"]["mettle"] == 1_000_000 - 600
    played.clear()
    assert table.refused("advance", by="10 years").reason == (
        "Tam's Poisoned cannot be played out. It ticks too often for so long a skip. End it first, or skip less."
    )
    assert len(played) <= MOST_TICKS + 1


@pytest.mark.parametrize("book", RULEBOOKS)
def test_a_rulebook_forecasts_harm_and_healing_that_never_settle_within_the_budget(played, book):
    table = Table(book)
    table.do("add", name="Tam")
    poison(table, every="7 rounds", damage=3, lasts="100 years")
    table.do("condition", who="Tam", name="Regrowth", every="5 rounds", heal=2)
    table.do("advance", by="7 rounds")
    played.clear()
    ahead_of(table)
    assert len(played) <= 2 * (MOST_TICKS_AHEAD + 1)  # a rulebook may have a second hope


def test_the_month_page_forecasts_once_and_only_when_it_is_opened(monkeypatch):
    table, asked = scratched(), []
    monkeypatch.setattr(day_picking, "forecast", lambda *given: asked.append(1) or forecast(*given))
    proposal = Proposal(table.system, table.campaign, {"do": "advance", "to": "Day 3"})
    assert not asked
    proposal.edit({("_page",): True})
    for day in ("Day", "Day 4", "Day 45"):
        proposal.edit({("to",): day})
    assert len(asked) == 1


def test_left_overs_are_asked_about_after_rest():
    table = scratched()
    poison(table, every="1w")
    form = Proposal(table.system, table.campaign, {"do": "advance", "by": "3d"}).form
    ticks = [field.label for field in form.fields if isinstance(field, Tick)]
    assert ticks == ["The party rests on the way", "Tam's Poisoned"]


def test_next_event_names_the_ticks_that_it_does_not_stop_for():
    table = table_of()
    poison(table)
    reason = table.refused("advance", next_event=True).reason
    assert reason == "Only the ticks of Tam's Poisoned lie ahead. Say how long to skip."


def test_a_forecast_ends_at_the_tick_that_heals_and_not_at_the_end_of_its_condition():
    table = scratched()
    table.do("condition", who="Tam", name="Regrowth", every="1 round", heal=1, lasts="3h")
    assert ahead_of(table).at == table.campaign.now + 18
