"""Every option changes a result: each case is played by the book, and then under its house rule."""

import pytest

from tests.systems.squad.test_worksheets import Dialog
from tracker.engine.model.campaign import Options as EngineOptions
from tracker.engine.simulation.play import StepRefused
from tracker.systems.squad.options import Options

HURT = {"do": "damage", "who": "Tank", "amount": 20}  # 5 of 25
WOUNDS = [{"do": "wound", "who": who, "name": name} for who in ("Tank", "Ghost") for name in ("Leg", "Arm")]
TIRED = {"do": "afflict", "who": "Tank", "exhaustion": 6, "psych": 9}
MIND = {"do": "correct", "who": "Tank", "willpower": 2, "harmony": 3}
QUICK = {"do": "correct", "who": "Wrench", "engineer": {"quick_repair": True}}
DENTS = [
    {"do": "damage_armor", "who": "Tank", "damage_type": "kinetic", "amount": 12},
    {"do": "damage_armor", "who": "Ghost", "amount": 4},
]
DOC = {"who": "Tank", "medic": "Doc"}
CUSTOMISE = {"engineer": "Wrench", "who": "Ghost", "job": "customise", "success": True}
REFUSED = "refused"


def stim(*care, **inputs):
    return {"do": "stim_break", "care": list(care), **inputs}


def lockdown(*care, **inputs):
    return {"do": "lockdown", "care": list(care), **inputs}


def leave(**inputs):
    return {"do": "r_and_r", **inputs}


def upgrade(**row):
    return leave(upgrades=[{"who": "Ghost", **row}])


def tank(fact):
    return lambda squad: squad["Tank"][fact]


def kinetic(squad):
    return squad["Tank"]["armor"][0]["dr"]["kinetic"]


def accuracy(squad):
    return squad["Ghost"]["weapons"][0]["accuracy"]


def cores(squad):
    return squad.status["cores"]


def now(squad):
    return squad.status["now"]


def landed(words):
    """In minutes after 08:00, when the journal first says that."""
    return lambda squad: next(entry.at for entry in squad.journal if words in entry.text) // 60 - 8 * 60


HITS, BANES = tank("hits"), tank("banes")
FOAM, PATCH = {"who": "Tank", "items": ["Foam"]}, {"who": "Tank", "items": ["Patch I"]}
TWO_ITEMS = {"who": "Tank", "items": ["Patch I", "Foam"]}
ONE_EACH = [{"engineer": "Wrench", "who": who, "damage_type": "kinetic"} for who in ("Tank", "Ghost")]
SUPPRESS = [{"who": who, "medic": "Doc", "suppress": "Leg"} for who in ("Tank", "Ghost")]

# option: (its house rule, the steps, what is looked at, that by the book, and that under the rule)
CASES = {
    "suppress_rank": (9, [*WOUNDS, stim(SUPPRESS[0])], BANES, 1, REFUSED),
    "surgery_rank": (9, [*WOUNDS, lockdown(suggest=True)], tank("wounds"), 1, 2),
    "lockdown_wounds": (2, [*WOUNDS, lockdown(suggest=True)], tank("wounds"), 1, 0),
    "medic_bonus": ("2 * tier", [HURT, stim(PATCH | DOC)], HITS, 5 + 1 + 2, 5 + 1 + 4),
    "hot_patch_hits": (
        4,
        [
            HURT,
            {"do": "stock", "item": "Hot Patch I", "count": 1},
            {"do": "use_item", "who": "Tank", "item": "Hot Patch I"},
        ],
        HITS,
        6,
        9,
    ),
    "kit_most_dr": (
        5,
        [
            *DENTS,
            {"do": "stock", "item": "Kit", "repairs": 5},
            {"do": "use_item", "who": "Tank", "item": "Kit"},
        ],
        kinetic,
        REFUSED,
        5,
    ),
    "most_accuracy": (14, [upgrade()], accuracy, REFUSED, 14),
    "customisation_attempts": (2, [lockdown(weapon_work=[CUSTOMISE] * 2)], accuracy, REFUSED, 14),
    "customisation_gain": (5, [lockdown(weapon_work=[CUSTOMISE])], accuracy, 13, 17),
    "customisation_cores": (3, [lockdown(weapon_work=[CUSTOMISE])], cores, 2, 0),
    "failed_customisation_costs": (
        False,
        [lockdown(weapon_work=[CUSTOMISE | {"success": False}])],
        cores,
        2,
        3,
    ),
    "upgrade_familiarity": (11, [upgrade(to=13)], accuracy, 13, REFUSED),
    "upgrade_cores": (2, [upgrade(to=13)], cores, 2, 1),
    "stim_break_takes": ("15m", [stim()], now, "Day 1 08:05:00", "Day 1 08:15:00"),
    "stim_break_cap": ("max_hits / 5", [HURT, stim(FOAM)], HITS, 5 + 7, 5 + 5),
    "stim_break_medic_cap": (11, [HURT, stim(FOAM | DOC)], HITS, 5 + 9, 5 + 11),
    "stim_break_heals_cap": (True, [HURT, stim()], HITS, 5, 5 + 7),
    "stim_break_items": (2, [HURT, stim(TWO_ITEMS)], HITS, REFUSED, 5 + 7),
    "stim_break_patients": ("tier - 1", [HURT, stim(PATCH | DOC, DOC | {"who": "Ghost"})], HITS, 8, REFUSED),
    "stim_break_banes": (2, [*WOUNDS, stim(*SUPPRESS)], BANES, REFUSED, 1),
    "stim_break_dr": (3, [*DENTS, stim(suggest=True)], kinetic, 1, 3),
    "stim_break_quick_repair": (4, [*DENTS, QUICK, stim(suggest=True)], kinetic, 2, 5),
    "stim_break_armors": (2, [*DENTS, QUICK, stim(repairs=ONE_EACH)], kinetic, REFUSED, 1),
    "lockdown_takes": ("4h", [lockdown()], now, "Day 1 14:00:00", "Day 1 12:00:00"),
    "lockdown_longest": ("10h", [lockdown(takes="10h")], now, REFUSED, "Day 1 18:00:00"),
    "lockdown_cap": ("max_hits / 5", [HURT, lockdown(FOAM | DOC)], HITS, 5 + 13, 5 + 5),
    "lockdown_rest_hits": (4, [HURT, lockdown()], HITS, 7, 9),
    "lockdown_exhaustion": (3, [TIRED, lockdown()], tank("exhaustion"), 5, 3),
    "lockdown_items": (1, [HURT, lockdown(TWO_ITEMS)], HITS, 5 + 13, REFUSED),
    "patient_takes": ("20m", [HURT, lockdown(DOC)], landed("Doc treats"), 60, 20),
    "medic_hits": (6, [HURT, lockdown(DOC)], HITS, 5 + 2 + 3, 5 + 2 + 6),
    "medic_exhaustion": (0, [TIRED, lockdown(DOC)], tank("exhaustion"), 4, 5),
    "lockdown_dr": (8, [*DENTS, lockdown(suggest=True)], kinetic, 6, 8),
    "lockdown_quick_repair": (5, [*DENTS, QUICK, lockdown(suggest=True)], kinetic, 9, 11),
    "weapon_takes": ("3h", [lockdown(weapon_work=[CUSTOMISE])], landed("customises"), 60, 180),
    "r_and_r_takes": ("3d", [leave()], now, "Day 8 08:00:00", "Day 4 08:00:00"),
    "r_and_r_shortest": ("2d", [leave(takes="1d")], now, "Day 2 08:00:00", REFUSED),
    "r_and_r_psych": ("2 * harmony", [TIRED, MIND, leave()], tank("psych"), 9 - 5, 9 - 6),
    "least_psych": (6, [TIRED, MIND, leave()], tank("psych"), 4, 6),
}


def play(squad, steps):
    """The steps, and then the clock to the end of what they booked."""
    for step in steps:
        squad.do(step["do"], **{key: value for key, value in step.items() if key != "do"})
    if squad.campaign.work:
        squad.do("advance", to=squad.status["work"][-1]["end"])


def test_every_option_has_a_case():
    assert CASES.keys() == Options.model_fields.keys() - EngineOptions.model_fields.keys()


@pytest.mark.parametrize("option", CASES)
def test_an_option_changes_a_result(squad, option):
    rule, steps, look, *expected = CASES[option]
    start, seen = squad.campaign, []
    for before in ([], [{"do": "option", option: rule}]):
        squad.campaign, squad.journal = start, []
        play(squad, before)
        try:
            play(squad, steps)
        except StepRefused:
            seen.append(REFUSED)
        else:
            seen.append(look(squad))
    assert seen == expected
    assert seen[0] != seen[1]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"lockdown_takes": "9h"}, "would be longer than the longest Lockdown (8 h). Shorten"),
        ({"patient_takes": "9h"}, "A Medic's time for a patient (9 h)"),
        ({"r_and_r_takes": "12h"}, "than the usual R&R (12 h)"),
        ({"stim_break_takes": "0s"}, "more than nothing"),
        ({"lockdown_cap": "max_hitz / 2"}, "Did you mean “max_hits”"),
        ({"medic_bonus": "1d4"}, "Put the average"),
        ({"lockdown_wounds": 0}, "at least 1"),
    ],
)
def test_an_impossible_rule_is_refused_with_its_cause(squad, rule, words):
    assert words in squad.refused("option", **rule).reason


def test_refusals_cards_slips_and_forecasts_word_the_changed_numbers(squad):
    rules = {"lockdown_takes": "4h", "patient_takes": "2h", "surgery_rank": 7, "r_and_r_takes": "3d"}
    squad.do("option", **rules, stim_break_items=2, stim_break_cap=3, lockdown_rest_hits=4)
    squad.do("wound", who="Tank")
    assert squad.refused("lockdown", takes="3h").reason == "A Lockdown takes 4 to 8 hours."
    rows = [{"who": name, "medic": "Doc"} for name in ("Tank", "Ghost", "Wrench")]
    assert squad.refused("lockdown", care=rows).reason == "Doc can treat 2 patients: one every 2 hours."
    tank = squad.described("Tank")
    assert tank.reminder == (
        "Stim Break: 2 items, on fresh damage, up to 3 HITS (9 with a Medic). "
        "Lockdown: up to 13 HITS (4 from rest)."
    )
    assert "Rank 7+" in tank.injuries[0].path[1].text
    assert squad["Tank"]["fit_at"] == "Day 4 08:00:00"
    dialog = Dialog(squad, "lockdown")
    assert (dialog.field("Hours").text, dialog.budgets("Care")) == ("4", ["Doc: 0 of 2 patients"])


def test_a_lockdown_under_way_keeps_its_end_and_lands_by_the_new_rule(squad):
    play(squad, [HURT])
    squad.do("lockdown")
    squad.do("option", lockdown_takes="7h", lockdown_rest_hits=5)
    assert "end when they would have" in squad.told()[-1]
    squad.do("advance", by="6h")
    assert squad["Tank"]["hits"] == 10


def test_the_worksheet_takes_several_wounds_where_the_table_allows_it(squad):
    play(squad, [*WOUNDS, {"do": "option", "lockdown_wounds": 2}])
    dialog = Dialog(squad, "lockdown")
    dialog.press("Suggest a plan")
    assert len(dialog.field("Wound of Tank's to remove").value) == 2
    assert dialog.proposal.run.outcome.campaign.party[2].injuries == ()
