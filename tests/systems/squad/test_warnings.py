"""What the rules let pass, but the GM should hear of first."""

import pytest


def warned(squad, action, **inputs):
    return " ".join(squad.do(action, **inputs).warnings)


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.parametrize(
    ("success", "quality", "words"),
    [
        (False, 3, "failed, yet this raises"),
        (True, 1, "succeeded, yet this lowers"),
        (True, 3, ""),
        (False, 1, ""),
    ],
)
def test_a_quality_that_goes_against_its_roll(squad, success, quality, words, later):
    job, roll = (
        {"engineer": "Wrench", "who": "Tank", "job": "quality"},
        {"success": success, "quality": quality},
    )
    told = warned(squad, "lockdown", overwatch="Doc", weapon_work=[job if later else job | roll])
    if later:
        squad.do("advance", by="6h")
        told = warned(squad, "answer", result=roll)
    assert told == (words and f"The roll {words} the Quality of Cannon from 2 to {quality}.")


def test_a_medic_or_a_sentry_at_0_hits(squad):
    squad.do("damage", who=["Doc", "Ghost"], amount=20)
    told = warned(squad, "lockdown", overwatch="Ghost", care=[{"who": "Ghost", "medic": "Doc"}])
    assert told == "Doc acts as a Medic at 0 HITS. Ghost keeps overwatch at 0 HITS."


def test_grades_stocked_as_different_types(squad):
    assert not warned(squad, "stock", item="Hot Patch I")
    assert "give this the type Hot Patch I." in warned(squad, "stock", item="Hot Patch II", heals=2)
    assert not warned(squad, "stock", item="Hot Patch II", type="Hot Patch I")


@pytest.mark.parametrize("taking", [{"count": -2}, {"remove": True}])
def test_taking_stock_that_a_break_has_set_aside(squad, taking):
    squad.do("damage", who="Tank", amount=20)
    squad.do("lockdown", care=[{"who": "Tank", "items": ["Foam"]}])
    assert "go without 1 Foam" in warned(squad, "stock", item="Foam", **taking)


def test_a_broken_r_and_r_says_what_goes_with_it(squad):
    squad.do("r_and_r", who=["Ghost"], upgrades=[{"who": "Ghost", "to": 13}], purchases={"Foam": 1})
    squad.do("damage", who="Ghost", amount=1)
    assert squad.told()[-2:] == [
        "Ghost does not upgrade Rifle.",
        "Nobody is left on that R&R, so its purchases are not made.",
    ]


def test_lockdowns_that_overlap_count_once_and_the_next_counts_again(squad):
    squad.do("project", name="Crawler", lockdowns=5)
    squad.do("lockdown", who=["Tank"])
    assert "count once toward Crawler" in warned(squad, "lockdown", who=["Ghost"], start="11:00")
    squad.do("lockdown", who=["Tank"], if_busy="queue")
    squad.do("advance", by="12h")
    assert squad.status["projects"][0]["done"] == 2


@pytest.mark.parametrize("rest", ["stim_break", "lockdown"])
@pytest.mark.parametrize(("action", "inputs"), [("correct", {"dead": True}), ("remove", {})])
def test_the_jobs_of_a_medic_who_goes_are_listed_as_dropped(squad, rest, action, inputs):
    squad.do("damage", who=["Tank", "Ghost"], amount=5)
    squad.do(rest, care=[{"who": "Tank", "medic": "Doc"}, {"who": "Ghost", "items": ["Foam"]}])
    (entry,) = (
        one for one in squad.do(action, who="Doc", **inputs).entries if "goes on without Doc" in one.text
    )
    assert entry.lines == (("warning", "Dropped: Doc's care of Tank"),)


def test_one_who_goes_with_no_jobs_drops_none(squad):
    squad.do("lockdown")
    assert len(squad.do("remove", who="Doc").entries) == 1


def test_removing_gear_that_has_a_job_booked(squad):
    squad.do("damage_armor", who="Tank", damage_type="kinetic", amount=4)
    job = {"engineer": "Wrench", "who": "Tank"}
    squad.do("lockdown", repairs=[job | {"damage_type": "kinetic"}], weapon_work=[job | {"job": "quality"}])
    assert warned(squad, "armor", who="Tank", remove=True) == (
        "Wrench's repair of Tank's armor is booked (Lockdown), and without Plate it comes to nothing."
    )
    assert "Wrench's work on Tank's weapon is booked" in warned(squad, "weapon", who="Tank", remove=True)
    assert not warned(squad, "armor", who="Ghost", remove=True)


def test_removing_a_weapon_that_r_and_r_would_upgrade(squad):
    squad.do("r_and_r", who=["Ghost"], upgrades=[{"who": "Ghost", "to": 13}])
    assert "(R&R), and without Rifle" in warned(squad, "weapon", who="Ghost", remove=True)
