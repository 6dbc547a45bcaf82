"""Reading a step, refusing it, and the actions that every system has."""

import pytest

from tests.table import Table
from tracker.engine.actions.templates import template_from
from tracker.engine.simulation.play import StepRefused, apply
from tracker.engine.views.forecast import fit_again, forecast, party_fit_again


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ({"do": "dance"}, "Critical Injuries has no step called “dance”."),
        ({"do": "damage", "who": "Ana", "amount": 1, "crit": True}, "“crit” is not known here."),
        ({"do": "damage", "who": "Zed", "amount": 1}, "There is no character called “Zed”."),
        ({"do": "damage", "who": "Ana"}, "Amount is needed."),
        ({"do": "damage", "who": "Ana", "amount": -1, "anyway": True}, "Amount must be at least 1."),
        ({"do": "damage", "who": "Ana", "amount": "3"}, "Amount must be a whole number."),
        ({"do": "damage", "who": "Ana", "amount": True}, "Amount must be a whole number."),
        ({"do": "add", "name": " ", "max_health": 5}, "Name cannot be empty."),
        ({"do": "add", "name": "x" * 1001, "max_health": 5}, "Name is over the limit of 1,000 characters."),
        ({"do": "add", "name": "Dov", "max_health": 5, "id": "c-1"}, "“id” cannot be set directly."),
        ({"do": "option", "gravity": 2}, "“gravity” is not known here."),
        ({"do": "note", "text": " "}, "The note is empty."),
    ],
)
def test_nonsense_is_refused_in_a_plain_sentence(party, step, reason):
    with pytest.raises(StepRefused) as caught:
        apply(party.system, party.campaign, [step])
    assert (caught.value.reason, caught.value.overridable) == (reason, False)


def test_a_refusal_says_which_of_several_steps_it_was(party):
    steps = [{"do": "advance", "by": "1h"}, {"do": "interrupt", "who": "Ana"}]
    with pytest.raises(StepRefused) as caught:
        apply(party.system, party.campaign, steps)
    assert caught.value.index == 1


def test_a_rule_can_be_overridden_and_that_is_logged(party):
    inputs = {"healer": "Ana", "who": "Brom", "takes": "4m"}
    refusal = party.refused("field_treatment", **inputs)
    party.do("field_treatment", anyway=True, **inputs)
    assert party.told()[-1] == f"Allowed anyway: {refusal.reason}"


def test_anyway_logs_nothing_where_no_rule_refused(party):
    assert len(party.do("damage", who="Ana", amount=1, anyway=True).entries) == 1


def test_a_name_that_fits_two_is_refused_with_their_ids(party):
    party.do("add", name="Ana", max_health=9)
    assert "c-1 or c-4" in party.refused("damage", who="Ana", amount=1).reason
    party.do("damage", who="c-4", amount=1)
    assert party.status["party"][3]["health"] == 8


def test_a_name_fits_in_any_case_unless_another_fits_exactly(party):
    party.do("damage", who="ANA", amount=1)
    party.do("add", name="ANA", max_health=5)
    party.do("damage", who="ANA", amount=1)
    assert (party["Ana"]["health"], party["ANA"]["health"]) == (9, 4)


def test_a_name_fits_however_its_accents_are_encoded(party):
    party.do("add", name="Zo\u00eb", max_health=5)
    party.do("damage", who="Zoe\u0308", amount=1)
    assert party["Zo\u00eb"]["health"] == 4


def test_a_step_for_several_characters_is_named_for_them_all(party):
    assert party.do("damage", who=["Ana", "c-2"], amount=2).label == "Damage: Ana and Brom"
    assert [sheet["health"] for sheet in party.status["party"]] == [8, 8, 10]


def test_legal_steps_cannot_build_a_value_past_its_limit(party):
    party.do("bleed", who="Ana", by=1_000_000)
    assert "limit" in party.refused("bleed", who="Ana", by=1).reason


def test_only_a_correction_changes_the_dead(party):
    party.do("correct", who="Ana", dead=True)
    assert not party.refused("heal", who="Ana", amount=1, anyway=True).overridable
    party.do("correct", who="Ana", dead=False, health=3)
    assert (party["Ana"]["dead"], party["Ana"]["health"]) == (False, 3)


def test_a_correction_triggers_no_rule_and_is_logged_for_the_gm(party):
    party.do("rest", who=["Ana"])
    (entry,) = party.do("correct", who="Ana", health=2, note="Misheard").entries
    assert (party["Ana"]["treatable"], party["Ana"]["busy"], entry.private) == (0, True, True)
    assert party.told()[-1] == "Ana's sheet is corrected. (Health 10 → 2; Misheard)"


def test_a_pool_follows_its_maximum_down_but_not_up(party):
    for maximum in (6, 30):
        party.do("correct", who="Ana", max_health=maximum)
        assert party["Ana"]["health"] == 6


def test_a_rename_breaks_no_work(party):
    party.work("Ana", "Brom", "4m", hits=2)
    party.do("correct", who="Brom", name="Bram")
    party.skip("4m")
    assert party["Bram"]["health"] == 7


def test_a_healed_injury_stays_in_history_and_can_come_back(party):
    party.do("injure", who="Ana", name="Cut", effect="No climbing", gm_notes="Poisoned")
    party.do("correct", who="Ana", injury="Cut", healed=True)
    assert party["Ana"]["injuries"] == []
    party.do("correct", who="Ana", injury="Cut", healed=False)
    (cut,), history = party.campaign.party[0].injuries, party.campaign.party[0].healed
    assert (cut.effect, cut.gm_notes, history) == ("No climbing", "Poisoned", ())


def test_a_correction_need_not_name_the_only_injury(party):
    assert party.refused("correct", who="Ana", timer="2h").reason.endswith("Ana has none.")
    party.doom("Ana", "1h")
    party.do("correct", who="Ana", timer="2h")
    assert party["Ana"]["injuries"][0]["deadline"] == "Day 1 10:00:00"
    party.doom("Ana", "1h", name="Cut")
    assert party.refused("correct", who="Ana", timer="3h").reason.endswith("Say which one.")


def test_a_sheet_takes_its_lasting_marks_as_texts(party):
    party.do("add", name="Dov", max_health=5, marks=["Limp"])
    party.do("correct", who="Dov", injury="Limp", effect="No running")
    party.do("mark", who="Dov", name="Cursed", secret=True)
    limp, cursed = party.state.anyone("Dov").marks
    party.do("correct", who="Dov", marks=["Scar", "Limp"])
    assert party["Dov"]["marks"] == ["Scar", "Limp"]
    assert party.state.anyone("Dov").marks[1] == limp
    assert party.campaign.removed_secrets == (cursed.id,)
    assert party.refused("correct", who="Dov", injury="Limp", marks=[]).field == ("marks",)


def test_removing_an_injury_ends_the_work_on_it_and_keeps_its_secret(party):
    party.do("injure", who="Ana", name="Cut", treatment_required=True, secret=True)
    cut = party["Ana"]["injuries"][0]["id"]
    party.do("treatment", healer="Brom", who="Ana", injury="Cut", takes="10m")
    party.do("remove", who="Ana", injury="Cut")
    assert (party["Ana"]["injuries"], party.status["work"]) == ([], [])
    assert party.campaign.removed_secrets == (cut,)


def test_a_lasting_mark_can_be_edited_and_removed_but_does_not_heal(party):
    party.do("mark", who="Ana", name="Scar")
    party.do("correct", who="Ana", injury="Scar", name="Limp")
    assert "does not heal" in party.refused("correct", who="Ana", injury="Limp", healed=True).reason
    party.do("remove", who="Ana", injury="Limp")
    assert party["Ana"]["marks"] == []


def test_an_option_is_logged_and_leaves_the_others_alone(party):
    party.do("option", round_seconds=10)
    party.do("option", caregiver_rests=True)
    assert party.told()[-1] == "The house rules change. (A caregiver gets their own rest too: yes)"
    assert party.campaign.options.round_seconds == 10


def test_a_note_is_private_unless_it_is_for_the_players(party):
    (private,) = party.do("note", text="<b>Cursed</b>", who="Ana").entries
    (public,) = party.do("note", text="Rain", for_players=True).entries
    assert (private.text, private.about, private.private) == ("<b>Cursed</b>", ("c-1",), True)
    assert not public.private


def test_a_template_may_hold_dice_and_is_replaced_by_name(party):
    party.do("template", name="Rib", recovery="5d")
    party.do("template", name="rib", recovery="2d6 days", treatment_required=False)
    party.do("template", name="Cracked rib", replaces="RIB", recovery="1d6 days")
    assert [(one.name, one.inputs) for one in party.campaign.templates] == [
        ("Cracked rib", {"recovery": "1d6 days"})
    ]
    party.do("remove_template", name="cracked rib")
    assert "has no" in party.refused("remove_template", name="Cracked rib").reason


@pytest.mark.parametrize(
    "inputs", [{"recovery": "soon"}, {"recovery": "1d6 moons"}, {"bleeding": -1}, {"ago": "1h"}]
)
def test_a_template_must_make_an_injury(party, inputs):
    assert party.refused("template", name="Rib", **inputs).field == tuple(inputs)


def test_a_template_saved_from_an_injury_has_its_whole_lengths(party):
    party.doom("Ana", "2h", recovery="3d", location="Chest")
    party.skip("1h")
    step = template_from(party.state, party.campaign.party[0].injuries[0])
    assert step == {
        "do": "template",
        "name": "Gash",
        "location": "Chest",
        "timer": "2 h",
        "recovery": "3 days",
    }


def test_a_forecast_says_what_it_assumes_or_waits_for(party):
    party.do("injure", who="Ana", recovery="3d")
    party.do("injure", who="Brom", recovery="5d", treatment_required=True)
    party.do("injure", who="Cyr", name="Curse")
    state = party.state
    forecasts = [(sheet, forecast(state, sheet)) for sheet in state.party.values()]
    assert [fit_again(state, ahead) for _, ahead in forecasts] == [
        "Fit again on Day 4.",
        "Fit again on Day 6 at the earliest, if Brom's Treatment succeeds.",
        "Curse has no recovery time.",
    ]
    assert party_fit_again(state, forecasts).startswith("The party is fit on Day 6")
    assert state.campaign == party.campaign


@pytest.mark.parametrize(
    ("inputs", "warned"),
    [
        ({"name": "Cut"}, True),
        ({"name": "cut", "replaces": "Burn"}, True),
        ({"name": "Cut", "replaces": "Cut"}, False),
        ({"name": "Scald", "replaces": "Burn"}, False),
    ],
)
def test_the_gm_is_warned_before_one_template_displaces_another(inputs, warned):
    table = Table("critical")
    table.do("template", name="Cut")
    table.do("template", name="Burn")
    assert bool(table.do("template", **inputs).warnings) == warned
