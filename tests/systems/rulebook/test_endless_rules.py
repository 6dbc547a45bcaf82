"""A rule that falls every round for ever must not hold up the forecast or the look ahead."""

import pytest

from tests.systems.rulebook.books import book
from tests.systems.rulebook.writing import Author
from tests.table import Table
from tracker.engine.base.durations import DAY, HOUR
from tracker.engine.model.display import Urgency
from tracker.engine.views import forecast
from tracker.engine.views.prognosis import prognosis
from tracker.engine.views.projection import Projection
from tracker.systems.rulebook.editor.draft import RulebookDraft
from tracker.systems.rulebook.format.loading import from_data, from_toml
from tracker.systems.rulebook.system import rulebook_system


@pytest.fixture(params=["a save", "a line in the journal"])
def table(request):
    """Ash is dying, with a wound that takes two weeks. Doc needs two days of rest."""
    author = Author(RulebookDraft(book("basic")))
    for rule in ("Dying, with a save each round", "A wound from a big hit"):
        author.turn_to("Common rules").press(f"+ {rule}")
    data = author.data
    if request.param != "a save":
        data["injuries"]["dying"]["stages"]["dying"]["every"]["then"] = [{"say": "Groans"}]
    table = Table(rulebook_system("own", from_data(data)))
    for name, harm in (("Ash", 10), ("Doc", 4)):
        table.do("add", name=name)
        table.do("damage", who=name, amount=harm)
    return table


def test_the_forecast_soon_gives_up_on_whoever_it_keeps_down(table, monkeypatch):
    trials, copy = [], forecast._copy_for_forecast
    monkeypatch.setattr(
        forecast, "_copy_for_forecast", lambda *given: trials.append(copy(*given)) or trials[-1]
    )
    ash, doc = (prognosis(table.state, sheet) for sheet in table.campaign.party)
    assert (ash.at, doc.at) == (None, table.campaign.now + 2 * DAY)
    assert len(trials) < 50
    assert max(trial.now for trial in trials if "c-1" in trial.party) < table.campaign.now + HOUR


def test_the_look_ahead_stops_short(table):
    ahead = {sheet.id: prognosis(table.state, sheet) for sheet in table.campaign.party}
    assert Projection(table.state, ahead).at(table.campaign.now + 2 * DAY).now < table.campaign.now + HOUR


def test_ticks_end_on_a_pool_whose_maximum_is_below_zero():
    table = Table(
        rulebook_system(
            "own", from_toml('format = 2\ntitle = "Debt"\npools.hp = { min = "-99", max = "-3" }')
        )
    )
    table.do("add", name="Ash")
    table.do("condition", who="Ash", name="Withering", every="1 round", damage=1)
    table.do("advance", by="1 minute")
    assert table["Ash"]["pools"]["hp"] == -3 - 10


@pytest.mark.parametrize("table", ["a save"], indirect=True)
def test_somebody_is_still_shown_as_dying_while_their_save_is_awaited(table):
    table.do("advance", by="1 round")
    assert (len(table.campaign.prompts), table.described("Ash").need.urgency) == (1, Urgency.DYING)
