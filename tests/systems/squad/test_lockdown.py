import pytest


def hold(squad, **plan):
    squad.do("lockdown", **plan)
    squad.do("advance", by="8h")


def by_doc(who, **care):
    return {"who": who, "medic": "Doc", **care}


@pytest.fixture
def hurt(squad):
    squad.do("correct", who="Tank", hits=3, exhaustion=3)
    squad.do("correct", who="Ghost", hits=1, exhaustion=3)
    squad.do("wound", who="Tank", name="Knee")
    squad.do("wound", who="Ghost", name="Hand")
    return squad


@pytest.mark.parametrize("takes", ["5h 59m", "8h 1m"])
def test_it_takes_six_to_eight_hours(squad, takes):
    refusal = squad.refused("lockdown", takes=takes)
    assert (refusal.field, refusal.overridable) == (("takes",), True)


def test_rest_gives_2_hits_and_removes_1_exhaustion_and_a_medic_3_and_1_more(hurt):
    hold(hurt, care=[by_doc("Tank")])
    assert [(hurt[name]["hits"], hurt[name]["exhaustion"]) for name in ("Tank", "Ghost")] == [(8, 1), (3, 2)]


def test_everything_counts_toward_a_cap_of_half_rounded_up(hurt):
    hold(hurt, care=[by_doc("Tank", items=["Foam"])])
    assert hurt["Tank"]["hits"] == 3 + 13


def test_sleep_alone_leaves_the_remaining_damage_fresh(squad):
    squad.do("damage", who=["Tank", "Ghost"], amount=8)
    hold(squad, care=[by_doc("Ghost")])
    assert (squad["Tank"]["fresh"], squad["Ghost"]["fresh"]) == (6, 0)


def test_four_consumables_and_one_of_each_type(hurt):
    for name in "ABCD":
        hurt.do("stock", item=name, heals=1, count=1)
    assert (
        "4 consumables" in hurt.refused("lockdown", care=[{"who": "Tank", "items": [*"ABCD", "Foam"]}]).reason
    )
    assert (
        "one item of"
        in hurt.refused("lockdown", care=[{"who": "Tank", "items": ["Patch I", "Patch II"]}]).reason
    )
    hold(hurt, care=[{"who": "Tank", "items": [*"ABCD"]}])
    assert hurt["Tank"]["hits"] == 3 + 4 + 2


def test_an_item_after_the_cap_is_filled_is_refused_and_one_that_rest_makes_needless_warns(hurt):
    refusal = hurt.refused("lockdown", care=[{"who": "Ghost", "items": ["Foam", "Patch I"]}])
    assert refusal.reason.startswith("Patch I would restore nothing")
    outcome = hurt.do("lockdown", care=[by_doc("Ghost", items=["Patch I"])], overwatch="Tank")
    assert outcome.warnings == ("Ghost would regain as much without a healing item.",)


def test_a_type_used_before_stays_locked_during_it_and_all_are_free_after(squad):
    squad.do("damage", who="Tank", amount=20)
    squad.do("use_item", who="Tank", item="Patch I")
    assert squad.refused("lockdown", care=[{"who": "Tank", "items": ["Patch II"]}]).field == (
        "care",
        0,
        "items",
    )
    hold(squad, care=[{"who": "Tank", "items": ["Foam"]}])
    assert squad["Tank"]["locks"] == []


def test_a_medic_treats_one_patient_in_each_whole_hour(squad):
    names = [f"Recruit {number}" for number in range(7)]
    for name in names:
        squad.do("add", name=name, max_hits=10, hits=1)
    rows = [by_doc(name) for name in names]
    assert squad.refused("lockdown", takes="6h 59m", care=rows).field == ("care", 6, "medic")
    squad.do("lockdown", takes="7h", care=rows)
    squad.do("advance", by="2h 59m")
    assert [squad[name]["hits"] for name in names] == [4, 4, 1, 1, 1, 1, 1]
    squad.do("advance", by="4h 1m")
    assert {squad[name]["hits"] for name in names} == {6}


def test_removing_a_wound_takes_rank_8_or_a_med_bay_which_works_at_the_end(hurt):
    hurt.do("correct", who="Doc", medic={"tier": 2, "rank": 7})
    assert hurt.refused("lockdown", care=[by_doc("Tank", remove="Knee")]).field == ("care", 0, "remove")
    hurt.do(
        "lockdown", facility=True, care=[by_doc("Tank", remove="Knee"), {"who": "Ghost", "remove": "Hand"}]
    )
    hurt.do("advance", by="5h")
    assert (hurt["Tank"]["wounds"], hurt["Tank"]["hits"]) == (1, 6)
    hurt.do("advance", by="1h")
    assert (hurt["Tank"]["wounds"], hurt["Tank"]["hits"], hurt["Ghost"]["wounds"]) == (0, 8, 0)


def test_a_med_bay_removes_the_wound_of_a_patient_who_also_uses_an_item(hurt):
    before = hurt["Tank"]["hits"]
    hold(hurt, facility=True, care=[{"who": "Tank", "items": ["Patch II"], "remove": "Knee"}])
    assert (hurt["Tank"]["wounds"], hurt["Tank"]["hits"]) == (0, before + 2 + 3)


def test_a_suppression_lasts_until_the_following_lockdown_starts(hurt):
    hold(hurt, care=[by_doc("Tank", suppress="Knee"), by_doc("Ghost", suppress="Hand")])
    assert (hurt["Tank"]["banes"], hurt["Ghost"]["banes"]) == (0, 0)
    hurt.do("lockdown", start="22:00", care=[by_doc("Ghost", suppress="Hand")])
    assert hurt["Tank"]["banes"] == 0
    hurt.do("advance", to="22:00")
    assert (hurt["Tank"]["banes"], hurt["Ghost"]["banes"]) == (1, 1)
    hurt.do("advance", by="1h")
    assert (hurt["Tank"]["banes"], hurt["Ghost"]["banes"]) == (1, 0)


def test_cut_short_before_six_hours_only_finished_jobs_stand(hurt):
    hurt.do("project", name="APC")
    hurt.do(
        "lockdown", care=[by_doc("Tank", items=["Patch I"], remove="Knee"), by_doc("Ghost", items=["Foam"])]
    )
    hurt.do("advance", by="1h 59m")
    hurt.do("interrupt", who="Wrench")
    hurt.do("advance", by="1d")
    assert [hurt["Tank"][fact] for fact in ("hits", "exhaustion", "wounds", "locks")] == [9, 2, 0, ["patch"]]
    assert (hurt["Ghost"]["hits"], hurt.status["stock"]["Foam"], hurt.status["projects"][0]["done"]) == (
        1,
        2,
        0,
    )


def test_cut_short_at_six_hours_it_ends_then_without_the_unfinished_jobs(hurt):
    for number in range(6):
        hurt.do("add", name=f"Recruit {number}", max_hits=10)
    hurt.do("damage_armor", who="Ghost", amount=3)
    care = [
        *(by_doc(f"Recruit {number}") for number in range(6)),
        by_doc("Tank", items=["Foam"], remove="Knee"),
    ]
    hurt.do("lockdown", takes="8h", care=care, repairs=[{"engineer": "Wrench", "who": "Ghost", "amount": 3}])
    hurt.do("advance", by="6h")
    hurt.do("interrupt", who="Doc")
    assert [hurt["Tank"][fact] for fact in ("hits", "exhaustion", "wounds", "busy")] == [5, 2, 1, False]
    assert (hurt["Ghost"]["armor"][0]["dr"], hurt.status["stock"]["Foam"]) == ({"kinetic": 4}, 2)


@pytest.mark.parametrize("leaving", [{"action": "correct", "dead": True}, {"action": "remove"}])
def test_it_goes_on_without_the_jobs_of_one_who_dies_or_leaves(hurt, leaving):
    hurt.do("lockdown", care=[by_doc("Tank"), by_doc("Ghost", remove="Hand")])
    hurt.do("advance", by="1h")
    hurt.do(**leaving, who="Doc")
    hurt.do("advance", by="5h")
    assert (hurt["Tank"]["hits"], hurt["Ghost"]["hits"], hurt["Ghost"]["wounds"]) == (8, 3, 1)


def test_a_job_keeps_its_hour_when_an_earlier_patient_dies(hurt):
    hurt.do("lockdown", care=[by_doc("Tank"), by_doc("Ghost")])
    hurt.do("correct", who="Tank", dead=True)
    hurt.do("advance", by="1h")
    assert hurt["Ghost"]["hits"] == 1
    hurt.do("advance", by="5h")
    assert (hurt["Tank"]["hits"], hurt["Ghost"]["hits"]) == (3, 6)


def test_a_job_on_a_wound_or_item_that_has_gone_does_the_rest(hurt):
    hurt.do("lockdown", care=[by_doc("Tank", items=["Foam"], remove="Knee")])
    hurt.do("remove", who="Tank", injury="Knee")
    hurt.do("stock", item="Foam", remove=True)
    hurt.do("advance", by="6h")
    assert hurt["Tank"]["hits"] == 8


@pytest.mark.parametrize("skills", [{"tier": 3, "rank": 9}, {"medic": {"tier": 3, "rank": 9}}])
def test_an_outside_medic_is_typed_once_and_remembered(hurt, skills):
    first = {"who": "Tank", "medic": {"name": "Okoro", **skills}, "items": ["Patch I"]}
    hurt.do("lockdown", care=[first, {"who": "Ghost", "medic": "Okoro", "remove": "Hand"}])
    assert "still has work" in hurt.refused("specialist", specialist="Okoro", remove=True).reason
    hurt.do("advance", by="6h")
    assert (hurt["Tank"]["hits"], hurt["Ghost"]["wounds"]) == (3 + 4 + 3 + 2, 0)


def test_projects_count_finished_lockdowns_and_some_need_a_facility(squad):
    squad.do("project", name="APC", lockdowns=2)
    squad.do("project", name="Engine", lockdowns=2, facility=True)
    for facility in (False, True, False):
        hold(squad, facility=facility)
    assert [(one["done"], one["finished"]) for one in squad.status["projects"]] == [(2, True), (1, False)]


def test_only_entries_marked_as_about_a_wound_name_it(hurt):
    hold(hurt, care=[by_doc("Tank", remove="Knee"), by_doc("Ghost", suppress="Hand")])
    hold(hurt)
    for name, wound in (
        ("Knee", hurt.state.anyone("Tank").healed[0]),
        ("Hand", hurt.state.anyone("Ghost").injuries[0]),
    ):
        naming = [entry for entry, told in zip(hurt.journal, hurt.told(), strict=True) if name in told]
        assert len(naming) > 1
        assert all(wound.id in entry.about for entry in naming)
