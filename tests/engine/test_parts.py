"""The engine's parts, and what it does about rules that it cannot trust."""

from dataclasses import replace

import pytest

from tests.example.in_place import EXAMPLE
from tests.example.system import METTLE
from tests.table import Table
from tracker.engine.api.action_clashes import without_clashes
from tracker.engine.api.system_parts import Checks, Timers
from tracker.engine.base.durations import DAY, HOUR
from tracker.engine.entry.proposal import Proposal
from tracker.engine.model.countdown import Countdown, shifted
from tracker.engine.model.display import Event
from tracker.engine.simulation import clock
from tracker.reports.secrets import secret_ids


def knocked(system=EXAMPLE, **inputs):
    table = Table(system)
    table.do("add", name="Pip", max_mettle=6)
    table.do("knock", who="Pip", **inputs)
    return table


def test_a_pool_starts_full_stops_at_its_ends_and_follows_its_maximum_down():
    table = knocked()
    assert table["Pip"]["mettle"] == 6
    table.do("correct", who="Pip", max_mettle=4)
    assert (table["Pip"]["mettle"], table["Pip"]["max_mettle"]) == (4, 4)
    assert "above its maximum of 4" in table.refused("correct", who="Pip", mettle=5).reason
    table.do("damage", who="Pip", amount=9)
    assert table.told()[-1] == "Pip takes 9 damage. (Mettle 4 → 0; At 0 Mettle)"
    assert METTLE.current(METTLE.changed(table.campaign.party[0], 99)) == 4


def test_one_declaration_gives_an_input_a_column_a_correction_and_a_box():
    table = knocked(location="Knee")
    assert "Location" in [column.label for column in EXAMPLE.table("injuries").columns]
    editing = Proposal(EXAMPLE, table.campaign, {"do": "correct", "who": "c-1", "injury": "i-2"})
    assert [box.text for box in editing.form.fields if box.label == "Location"] == ["Knee"]
    table.do("correct", who="Pip", injury="Bruise", location="Elbow")
    assert table.campaign.party[0].injuries[0].location == "Elbow"


def test_shifting_moves_countdowns_that_run_and_leaves_history():
    table = knocked()
    table.do("advance", by="3d")
    table.do("knock", who="Pip")
    sheet = table.campaign.party[0]
    later = shifted(sheet, HOUR)
    assert later.injuries[0].fades.ends_at == 8 * HOUR + 6 * DAY + HOUR
    assert later.healed == sheet.healed != ()
    assert shifted(Countdown.of(DAY), HOUR) == Countdown.of(DAY)


def test_a_rule_that_is_always_due_is_refused_by_name():
    stuck = replace(EXAMPLE, timers=Timers(fall_due=lambda state, sheet: None))
    assert "“Pip: Bruise fades”" in knocked(stuck).refused("advance", by="4d").reason


def test_a_rule_that_falls_due_without_end_is_refused_by_name(monkeypatch):
    def fall_due(state, sheet):
        state.put(sheet.with_injury(sheet.injuries[0].replace(fades=Countdown.of(1, state.now))))

    monkeypatch.setattr(clock, "MOST_STOPS", 100)
    reason = knocked(replace(EXAMPLE, timers=Timers(fall_due=fall_due))).refused("advance", by="400d").reason
    assert "Over 100 things" in reason
    assert "“Pip: Bruise fades”" in reason


def checking():
    """Each bruise is rolled for when its time is up: it fades, or it lasts another day."""

    def events(sheet):
        return (Event(one.fades.ends_at, "check", f"roll for {one.name}", one.id) for one in sheet.injuries)

    def check_form(form, state, prompt):
        form.say(form.tick("fades", "It fades"))

    def answer_check(state, prompt, result):
        sheet = state.party[prompt.who]
        bruise = sheet.injuries[0].replace(fades=Countdown.of(DAY, state.now))
        state.put(sheet.healed_of(bruise, state.now) if result["fades"] else sheet.with_injury(bruise))

    return replace(EXAMPLE, timers=Timers(events=events, checks=Checks(check_form, answer_check)))


def test_a_check_stops_the_clock_each_time_that_it_is_due():
    table = knocked(checking())
    table.do("advance", by="9d")
    assert "Pip: roll for Bruise." in table.refused("advance", by="1h").reason
    (step,) = Proposal(table.system, table.campaign, {"do": "answer"}).start.steps
    table.do(step.pop("do"), **step)
    table.do("advance", by="9d")
    assert (table.status["now"], table.status["prompts"][0]["kind"]) == ("Day 5 08:00:00", "check")
    table.do("answer", result={"fades": True})
    assert (table.status["prompts"], table.campaign.party[0].injuries) == ([], ())


def test_binding_drops_a_key_a_verb_or_an_id_that_is_taken_and_says_so():
    damage, knock, tea, *common = EXAMPLE.actions

    system = without_clashes(
        (damage, replace(knock, key="N"), replace(tea, key="D", verbs=("hit", "brews")), tea, *common)
    )
    assert [(one.key, one.verbs) for one in system.actions[1:3]] == [("", ()), ("", ("brews",))]
    assert system.notices == (
        "Knock has no key: N belongs to the window.",
        "Tea has no key: D belongs to Damage.",
        "In quick entry “hit” means Damage, not Tea.",
        "Tea is left out: Tea has the id “tea”.",
    )


def test_a_description_with_no_gauge_is_given_one():
    def describe(state, sheet):
        return EXAMPLE.sheets.describe(state, sheet)._replace(gauges=())

    gaugeless = replace(EXAMPLE, sheets=replace(EXAMPLE.sheets, describe=describe))
    assert knocked(gaugeless).described("Pip").gauges[0].text == "State: Hurt"


UNDO_A_MARK = {
    "do": "extraordinary_treatment",
    "healer": {"name": "Doc", "expertises": ["Surgery"]},
    "injury": "Brand",
    "takes": "4h",
    "result": {"success": True},
}


@pytest.mark.parametrize(
    "step",
    [{"do": "remove"}, {"do": "remove", "injury": "Brand"}, {"do": "correct", "marks": []}, UNDO_A_MARK],
)
def test_a_secret_mark_stays_secret_however_it_is_removed(step):
    table = Table("critical")
    table.do("add", name="Dov", max_health=9)
    table.do("mark", who="Dov", name="Brand", secret=True)
    table.do(step["do"], who="Dov", **{key: value for key, value in step.items() if key != "do"})
    table.do("advance", by="4h")
    assert not any(sheet.marks for sheet in table.campaign.party)
    assert secret_ids(table.campaign) == {"m-2"}


def test_secrets_that_come_and_go_within_one_step_are_remembered():
    table = Table("tiered")
    table.do("add", name="Eda", max_vitality=30)
    table.do("injure", who="Eda", tier="trivial", count=5, secret=True)
    assert table.campaign.removed_secrets == ("i-2", "i-3", "i-4", "i-5", "i-6")
