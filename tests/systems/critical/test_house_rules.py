"""Every number of Critical Injuries as a house rule, and the sheet's numbers under modifiers."""

import pytest

from tests.systems.critical.conftest import Clinic
from tracker.engine.base.durations import DAY, MINUTE
from tracker.engine.forms.blocks import Sentence, Text
from tracker.engine.forms.form import Form
from tracker.engine.views.forecast import forecast
from tracker.systems.critical.options import Options

SUCCESS = {"success": True, "hits": 1}


def form_of(clinic, action, **values):
    form = Form({"who": clinic.dov["id"], **values})
    clinic.system.action(action).form(form, clinic.state)
    return form


def words(form):
    parts = [part for one in form.blocks if isinstance(one, Sentence) for part in (*one.parts, one.aside)]
    return [part.text if isinstance(part, Text) else part for part in parts if isinstance(part, str | Text)]


def bled(clinic):
    clinic.do("bleed", who="Dov", by=2)
    clinic.skip("3 rounds")
    return clinic.dov["health"]


def rested(clinic):
    clinic.damage(15)
    clinic.do("rest", who=["Dov"], hits={"Dov": [2]})
    clinic.skip("7h")
    return clinic.dov["health"]


def rest_ends(clinic):
    clinic.do("rest", who=["Dov"])
    return clinic.status["work"][0]["end"]


def tended(clinic):
    clinic.do("rest", caregivers={"Dov": "Mara"})
    return clinic.dov["rest_target"]


def sleepers(clinic):
    tended(clinic)
    return len(clinic.status["work"])


def treated(clinic):
    clinic.damage(10)
    clinic.first_aid(2)
    clinic.skip("4m")
    return clinic.dov["health"]


def treatable_later(clinic):
    clinic.damage(5)
    clinic.skip("11m")
    return clinic.dov["treatable"]


def stabilized(clinic, **result):
    clinic.injure(timer="3 rounds", bleeding=9)
    clinic.care("stabilize", result={"success": True, "hits": 2, **result})
    return clinic.dov["bleeding"]


def surgery_deadline(clinic):
    clinic.injure(timer="2h", stabilized=True, procedure="advanced", to_survive=True)
    clinic.care("advanced_treatment", takes="1h")
    return clinic.injury["deadline"]


def kits_left(clinic):
    clinic.do("counter", name="Kits", value=9)
    stabilized(clinic, complication={"kind": "supplies"})
    return clinic.campaign.counters[0].value


def counted_kits_left(clinic):
    clinic.do("option", supplies_counter="Kits")
    return kits_left(clinic)


def dice_in(action):
    def offered(clinic):
        clinic.injure(timer="3 rounds", procedure="advanced", to_survive=True)
        return next(str(box.dice) for box in form_of(clinic, action).fields if getattr(box, "dice", None))

    return offered


def said_in(action, start):
    def said(clinic):
        clinic.injure(timer="3 rounds")
        return next(text for text in words(form_of(clinic, action, supplies=False)) if text.startswith(start))

    return said


def time_of(action):
    return said_in(action, ("1d", "2d"))


# Each option: a house value, what shows it, and what that gives by the book and by the house.
CASES = {
    "round_seconds": (10, lambda one: one.skip("1 round").campaign.now % 60, 6, 10),
    "bleeding_damage": (2, bled, 20, 20 - 2 * 2 * 3),
    "rest_takes": ("4h", rest_ends, "Day 1 15:00:00", "Day 1 12:00:00"),
    "rest_health_per_hit": (3, rested, 5 + 2, 5 + 2 * 3),
    "rest_health": ("Vigor / 10", rested, 5 + 2, 5 + 2 + 4),
    "caregiver_bonus": ("first_aid / 5", tended, 40 + 25, 40 + 11),
    "caregiver_rests": (True, sleepers, 2, 3),
    "field_treatment_minutes": ("2d4", dice_in("field_treatment"), "1d6", "2d4"),
    "field_treatment_per_hit": (2, treated, 12, 14),
    "treatable_for": ("10m", treatable_later, 5, 0),
    "field_treatment_penalty": (
        20,
        said_in("field_treatment", "First Aid"),
        "First Aid 45 (55, −10 for no supplies)",
        "First Aid 35 (55, −20 for no supplies)",
    ),
    "stabilize_ap": (2, said_in("stabilize", "spends"), "spends 3 AP on", "spends 2 AP on"),
    "stabilize_penalty": (
        0,
        said_in("stabilize", "First Aid"),
        "First Aid 45 (55, −10 for no supplies)",
        "First Aid 55",
    ),
    "stabilize_bleeding": (3, stabilized, 9 - 1 - 2, 9 - 3 - 2),
    "stabilize_bleeding_per_hit": (2, stabilized, 9 - 1 - 2, 9 - 1 - 4),
    "surgery_within_hours": ("2d6", dice_in("stabilize"), "1d6", "2d6"),
    "treatment_minutes": ("1d4 x 5", time_of("treatment"), "1d6 × 10 minutes", "1d4 × 5 minutes"),
    "advanced_treatment_hours": ("d3", dice_in("advanced_treatment"), "1d6", "1d3"),
    "timer_runs_in_surgery": (False, surgery_deadline, "Day 1 10:00:00", None),
    "extraordinary_treatment_hours": (
        "2d6 + 1",
        time_of("extraordinary_treatment"),
        "1d6 × 4 hours",
        "2d6 + 1 hours",
    ),
    "supplies_counter": ("kits", kits_left, 9, 7),
    "supplies_per_test": (3, counted_kits_left, 7, 5),
    "supplies_wasted": (0, counted_kits_left, 7, 8),
}


@pytest.mark.parametrize("option", Options.model_fields)
def test_each_option_changes_a_result(option):
    value, shows, by_the_book, by_the_house = CASES[option]
    house = Clinic()
    house.do("option", **{option: value})
    assert (shows(Clinic()), shows(house)) == (by_the_book, by_the_house)


@pytest.mark.parametrize(
    ("option", "value", "mend"),
    [
        ("rest_takes", "0h", "more than nothing"),
        ("rest_takes", "25h", "several nights"),
        ("treatment_minutes", "soon", "1d6"),
        ("treatment_minutes", "900d900", "Multiply fewer"),
        ("rest_health", "vigr / 10", "igor"),
        ("bleeding_damage", -1, "0"),
    ],
)
def test_an_impossible_option_is_refused_with_its_mend(clinic, option, value, mend):
    refusal = clinic.refused("option", **{option: value})
    assert refusal.field == (option,)
    assert mend in refusal.reason


def test_a_rest_under_way_keeps_its_length_and_the_next_night_takes_the_new(clinic):
    clinic.do("rest", who=["Dov"], nights=2)
    clinic.do("option", rest_takes="4h")
    assert clinic.status["work"][0]["end"] == "Day 1 15:00:00"
    clinic.skip("25h")
    assert clinic.status["work"][0]["end"] == "Day 2 12:00:00"


def test_a_loss_keeps_the_time_that_it_had_to_be_treated(clinic):
    clinic.damage(5)
    clinic.do("option", treatable_for="10m")
    assert "end when they would have" in clinic.told()[-1]
    clinic.damage(2)
    assert clinic.described("Dov").gauges[0].note == "7 treatable, 2 of it for another 10 min"
    clinic.skip("11m")
    assert clinic.dov["treatable"] == 5


def test_the_hours_until_surgery_must_fit_the_house_dice(clinic):
    clinic.do("option", surgery_within_hours="2d6")
    clinic.injure(timer="3 rounds", procedure="advanced", to_survive=True)
    assert (
        "2 to 12"
        in clinic.refused(
            "stabilize", healer="Mara", who="Dov", injury="Lung", result=SUCCESS, hours=1
        ).reason
    )
    clinic.care("stabilize", hours=12)
    assert clinic.injury["deadline"] == "Day 1 20:00:00"


def test_the_odds_of_surgery_follow_its_dice(clinic):
    clinic.do("option", advanced_treatment_hours="2d6")
    clinic.injure(timer="4h", stabilized=True, procedure="advanced", to_survive=True)
    assert "2d6 hours is in time on 17% of rolls" in clinic.described("Dov").injuries[0].note  # 6 of 36


def test_the_slip_reminds_of_the_house_rest(clinic):
    clinic.do("option", rest_takes="6h", rest_health_per_hit=2, rest_health="vigor / 10")
    clinic.injure(modifies={"vigor": -20})
    expected = "After a rest of 6 hours: check Vigor 20, and regain 2 Health per Hit, and 2 more."
    assert clinic.described("Dov").reminder == expected


def test_targets_count_modifiers_and_show_why(clinic):
    clinic.injure(modifies={"vigor": -20})
    clinic.do("condition", who="Mara", name="Tired", modifies={"first_aid": -5, "medicine": -15})
    mara = clinic["Mara"]
    assert (mara["first_aid"], mara["medicine"]) == (50, 10)
    first_aid = form_of(clinic, "field_treatment", healer=mara["id"], supplies=False)
    assert "First Aid 40 (55, −5 for Tired, −10 for no supplies)" in words(first_aid)
    assert "Medicine 10 (25, −15 for Tired)" in words(form_of(clinic, "treatment", healer=mara["id"]))
    assert tended(clinic) == 30
    form, rest = Form({}), next(work for work in clinic.campaign.work if work.helpers)
    clinic.system.kind_of(rest).result_form(form, clinic.state, rest)
    assert "Vigor 30 (40, −20 for Lung, +10 for the caregiver's Medicine)" in words(form)


def test_health_that_a_lowered_maximum_hides_cannot_be_treated(clinic):
    clinic.damage(6)
    clinic.injure(modifies={"max_health": -4})
    assert (clinic.dov["max_health"], clinic.dov["treatable"]) == (16, 2)


def test_bleeding_that_hurts_stops_the_clock_at_0_health(clinic):
    clinic.do("option", bleeding_damage=1)
    clinic.do("bleed", who="Dov", by=2)
    clinic.skip("1d")
    assert (clinic.status["now"], clinic.dov["health"], clinic.dov["dead"]) == ("Day 1 08:01:00", 0, False)


def test_bleeding_is_a_left_over_that_a_skip_can_clear(clinic):
    clinic.do("bleed", who="Dov", by=3)
    clinic.do("advance", by="1d", clear=["Dov: Bleeding"])
    assert clinic.dov["bleeding"] == 0


def test_credited_rest_ends_what_a_rest_ends(clinic):
    clinic.do("condition", who="Dov", name="Weary", ends_with="rest")
    clinic.do("catch_up", hits={"Dov": [0]})
    assert clinic.dov["active_conditions"] == []


def test_with_no_supplies_left_the_dialog_says_so_and_only_first_aid_can_go_without(clinic):
    assert "no counter called" in clinic.do("option", supplies_counter="Kits").warnings[0]
    clinic.do("counter", name="Kits", value=1)
    treated(clinic)
    clinic.injure(treatment_required=True, recovery="1d")
    form = form_of(clinic, "field_treatment")
    assert "Kits: none left." in words(form)
    assert form.step["supplies"] is False
    refusal = clinic.refused("treatment", healer="Mara", who="Dov", injury="Lung", takes="10m")
    assert (refusal.field, refusal.overridable) == (("supplies",), True)
    assert forecast(clinic.state, clinic.state.anyone("Dov")).at == clinic.state.now + 10 * MINUTE + DAY
    clinic.first_aid(1, supplies=False)
    assert clinic.campaign.counters[0].value == 0
