"""An exported party imports as the same party."""

import pytest

from tests.storage.importing import imported, plan
from tests.table import SYSTEMS, Table
from tracker.storage.tables.exporting import roster_csv


def add(table, name, **inputs):
    required = {column.key: 9 for column in table.system.table("roster").columns[1:] if column.required}
    table.do("add", name=name, **required, **inputs)


def exported(table):
    return roster_csv(table.system, table.campaign).decode("utf-8-sig")


def copy_of(table):
    copy = Table(table.system)
    copy.campaign = imported(exported(table), system=table.system)
    return copy


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_foes_counters_conditions_and_marks_come_back_with_their_secrets(system):
    table = Table(system)
    add(table, "Ada", initiative=12)
    add(table, "Rat 2", foe=True)
    table.do("counter", name="Torches", value=3)
    table.do("counter", name="Sanity", each=True, maximum=6, secret=True)
    table.do("count", name="Sanity", who="Ada", by=-2)
    table.do("mark", who="Ada", name="Brand", secret=True)
    table.do("condition", who="Ada", name="Hexed", secret=True, lasts="3 days")
    table.do("advance", by="1 day")
    copy = copy_of(table)
    ada, rat = copy.campaign.party
    torches, sanity = copy.campaign.counters
    assert (rat.name, rat.foe, ada.foe, ada.initiative) == ("Rat 2", True, False, 12)
    assert (torches.value, sanity.secret, sanity.maximum, ada.counts) == (3, True, 6, {sanity.id: 4})
    [hexed], [brand] = ada.active_conditions, ada.marks
    assert (hexed.secret, hexed.ends_at - copy.campaign.now, brand.secret) == (True, 2 * 86_400, True)
    assert exported(copy) == exported(table)


@pytest.mark.parametrize("game", ["critical", "tiered", "squad", "srd5", "cairn", "basic"])
def test_someone_healed_above_their_usual_maximum_stays_so(game):
    table = Table(game)
    add(table, "Ada")
    pool = table.system.sheets.pools[0]
    table.do("condition", who="Ada", name="Blessed", modifies={pool.max_key: 5})
    raised = pool.maximum(table.campaign.party[0])
    table.do("correct", who="Ada", **{pool.key: raised})
    [ada] = copy_of(table).campaign.party
    assert (pool.current(ada), pool.maximum(ada)) == (raised, raised)


def test_a_maximum_that_an_injury_raised_stays_behind_with_it():
    table = Table("critical")
    add(table, "Ada")
    table.do("injure", who="Ada", name="Rage", modifies={"max_health": 5})
    table.do("correct", who="Ada", health=14)
    assert copy_of(table).campaign.party[0].health == 9


def test_a_soldier_keeps_what_has_no_column():
    table = Table("squad")
    add(table, "Ada", hits=4, fresh=3, locks=["Stim"], reductions=[{"attribute": "Agility"}])
    [ada] = copy_of(table).campaign.party
    assert (ada.fresh, ada.locks, ada.reductions[0].attribute) == (3, ("Stim",), "Agility")


@pytest.mark.parametrize("cell", ["{oops", "[1]", '{"marks": 3}', '{"fields": {"injuries": []}}'])
def test_damaged_data_is_a_fault_of_its_row(cell):
    [fault] = plan(f"Name\tMax HP\tSawbones data\nAda\t9\t{cell}").faults
    assert fault.row == 2


def test_a_counter_that_the_campaign_has_keeps_its_maximum():
    source, target = Table("critical"), Table("critical")
    add(source, "Ada")
    source.do("counter", name="Sanity", each=True, maximum=9)
    source.do("count", name="Sanity", who="Ada", to=8)
    target.do("counter", name="sanity", each=True, maximum=5)
    campaign = imported(exported(source), campaign=target.campaign)
    [sanity] = campaign.counters
    assert campaign.party[0].counts == {sanity.id: 5}
