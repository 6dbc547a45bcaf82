import pytest


def tiers(facts):
    return facts["trivial"], facts["harmful"], facts["grave"]


def test_penalties_add_up_and_lower_vitality_and_sp_alone(table):
    table.do("injure", who="Ansa", tier="trivial", count=2)
    table.do("injure", who="Ansa", tier="harmful")
    expected = {
        "penalty": -4,
        "max_vitality": 16,
        "vitality": 16,
        "max_sp": 2,
        "sp": 2,
        "chance": 3,
        "guard": 4,
    }
    assert expected.items() <= table["Ansa"].items()
    assert table.described("Ansa").penalty.startswith("−4")


def test_no_maximum_goes_under_zero(table):
    table.do("injure", who="Ansa", tier="grave", count=7)
    assert {"max_vitality": 0, "vitality": 0, "max_sp": 0, "sp": 0}.items() <= table["Ansa"].items()


def test_four_in_a_tier_show_that_the_next_will_merge(table):
    table.do("injure", who="Ansa", tier="harmful", count=4)
    assert "4 Harmful: the next merges" in [badge.text for badge in table.described("Ansa").badges]


def test_a_merge_eases_the_penalty_says_why_and_gives_nothing_back(table):
    table.do("injure", who="Ansa", tier="trivial", count=4)
    table.do("injure", who="Ansa", tier="trivial")
    assert {"penalty": -2, "vitality": 16, "max_vitality": 18}.items() <= table["Ansa"].items()
    assert "one −2 replaces five of −1" in table.told()[-1]


def test_pools_are_clamped_only_after_the_merge(table):
    table.do("injure", who="Ansa", tier="trivial", count=5)
    assert table["Ansa"]["vitality"] == 20 - 2


def test_the_oldest_five_merge_treated_or_not_into_an_untreated_injury_with_a_new_week(table):
    table.do("injure", who="Brom", tier="trivial", name="Cut", count=4, treated=True, effect="Stiff")
    table.do("advance", by="2d")
    table.do("injure", who="Brom", tier="trivial", name="Bruise", count=2)
    left, merged = table["Brom"]["injuries"]
    assert left["name"] == "Bruise"
    assert merged["merged_from"] == ["Cut", "Bruise"]
    assert (merged["tier"], merged["treated"], merged["worsens_at"]) == ("harmful", False, "Day 10 08:00:00")
    assert table.described("Brom").injuries[0].effect == "Stiff"


def test_merges_cascade(table):
    table.do("injure", who="Brom", tier="trivial", count=25 + 5 + 1)
    assert tiers(table["Brom"]) == (1, 1, 1)


def test_five_grave_stay_five_with_an_alert(table):
    outcome = table.do("injure", who="Brom", tier="grave", count=5)
    assert tiers(table["Brom"]) == (0, 0, 5)
    assert "past the last tier" in outcome.warnings[0]


def test_what_comes_of_a_secret_injury_is_secret(table):
    table.do("injure", who="Brom", tier="trivial", name="Curse", secret=True)
    curse = table["Brom"]["injuries"][0]["id"]
    table.do("injure", who="Brom", tier="trivial", count=4)
    assert table.campaign.party[1].injuries[0].secret
    assert curse in table.campaign.removed_secrets
    assert curse in table.journal[-1].about


def test_an_untreated_injury_worsens_on_the_week_and_keeps_its_name(table):
    table.do("injure", who="Ansa", tier="trivial", name="Cut")
    table.do("advance", to="Day 8 07:59:59")
    assert tiers(table["Ansa"]) == (1, 0, 0)
    table.do("advance", by="1s")
    expected = {"name": "Cut", "tier": "harmful", "worsens_at": "Day 15 08:00:00"}
    assert expected.items() <= table["Ansa"]["injuries"][0].items()
    assert table["Ansa"]["vitality"] == 18


def test_worsening_comes_before_merging(table):
    table.do("injure", who="Brom", tier="harmful", count=4)
    table.do("injure", who="Brom", tier="trivial")
    table.do("advance", by="1w")
    assert tiers(table["Brom"]) == (0, 1, 4)


def test_worsening_can_set_off_a_merge(table):
    table.do("injure", who="Brom", tier="harmful", count=4, treated=True)
    table.do("injure", who="Brom", tier="trivial")
    table.do("advance", by="1w")
    assert tiers(table["Brom"]) == (0, 0, 1)


@pytest.mark.parametrize(
    ("answer", "worsens_at"),
    [({"choice": "dismiss"}, None), ({"choice": "extend", "by": "1d"}, "Day 9 08:00:00")],
)
def test_a_grave_injurys_week_ends_in_the_gms_ruling(table, answer, worsens_at):
    table.do("injure", who="Brom", tier="grave")
    table.do("advance", by="30d")
    assert (table.status["now"], table["Brom"]["dead"]) == ("Day 8 08:00:00", False)
    table.do("answer", **answer)
    assert table["Brom"]["injuries"][0]["worsens_at"] == worsens_at


@pytest.mark.parametrize(
    ("count", "ago", "expected", "worsens_at"),
    [
        (1, "10d", (0, 1, 0), "Day 5 08:00:00"),
        (1, "15d", (0, 0, 1), "Day 7 08:00:00"),
        (5, "8d", (0, 0, 1), "Day 7 08:00:00"),
    ],
)
def test_an_injury_entered_late_has_lived_through_its_weeks(table, count, ago, expected, worsens_at):
    table.do("injure", who="Brom", tier="trivial", count=count, ago=ago)
    assert (tiers(table["Brom"]), table["Brom"]["injuries"][0]["worsens_at"]) == (expected, worsens_at)


def test_an_old_injury_that_had_already_worsened_is_no_fifth(table):
    table.do("injure", who="Brom", tier="trivial", count=4)
    table.do("injure", who="Brom", tier="trivial", ago="8d")
    assert tiers(table["Brom"]) == (4, 1, 0)


def test_tending_stops_the_week_and_heals_nothing(table):
    table.do("injure", who="Brom", tier="trivial", name="Cut")
    table.do("tend", who="Brom", injury="Cut")
    table.do("advance", by="52w")
    assert (tiers(table["Brom"]), table["Brom"]["injuries"][0]["worsens_at"]) == ((1, 0, 0), None)


def test_a_layman_who_tends_the_others_too_leaves_the_grave_one(table):
    for tier in ("trivial", "harmful", "grave"):
        table.do("injure", who="Brom", tier=tier, name=tier)
    table.do("tend", who="Brom", injury="trivial", others_too=True)
    assert [injury["treated"] for injury in table["Brom"]["injuries"]] == [True, True, False]


@pytest.mark.parametrize(
    ("outcome", "expected", "vitality"),
    [("stays", (0, 0, 1), 10), ("harmful", (0, 1, 0), 10), ("healed", (0, 0, 0), 13)],
)
def test_a_grave_injury_needs_a_professional_and_the_gm_picks_the_outcome(table, outcome, expected, vitality):
    table.do("injure", who="Brom", tier="grave", name="Crush")
    assert table.refused("tend", who="Brom", injury="Crush", outcome=outcome).overridable
    table.do("tend", who="Brom", injury="Crush", professional=True, outcome=outcome)
    table.do("advance", by="30d")
    assert (tiers(table["Brom"]), table["Brom"]["vitality"], table.status["prompts"]) == (
        expected,
        vitality,
        [],
    )


def test_a_grave_injury_that_becomes_the_fifth_harmful_one_merges(table):
    table.do("injure", who="Brom", tier="harmful", count=4)
    table.do("injure", who="Brom", tier="grave", name="Crush")
    table.do("tend", who="Brom", injury="Crush", professional=True, outcome="harmful")
    assert tiers(table["Brom"]) == (0, 0, 1)


def test_only_a_grave_injury_takes_an_outcome(table):
    table.do("injure", who="Brom", tier="harmful", name="Gash")
    assert table.refused("tend", who="Brom", injury="Gash", professional=True, outcome="healed").field == (
        "outcome",
    )


def test_a_correction_merges_nothing_and_restarts_no_week(table):
    table.do("injure", who="Brom", tier="trivial", count=4)
    table.do("injure", who="Brom", tier="harmful", name="Gash", treated=True)
    table.do("advance", by="2d")
    table.do("correct", who="Brom", injury="Gash", tier="trivial", treated=False)
    assert tiers(table["Brom"]) == (5, 0, 0)
    assert table["Brom"]["injuries"][4]["worsens_at"] == "Day 8 08:00:00"


def test_an_injury_that_is_brought_back_has_the_time_that_it_had_left(table):
    table.do("injure", who="Brom", tier="trivial", name="Cut")
    table.do("light_rest", who="Brom")
    table.do("advance", to="Day 21 09:00")
    table.do("correct", who="Brom", injury="Cut", healed=False)
    assert table["Brom"]["injuries"][0]["worsens_at"] == "Day 28 08:00:00"


def test_one_secret_deadline_among_its_parts_keeps_a_merged_injurys_deadline_secret(table):
    table.do("injure", who="Brom", tier="harmful", secret_deadline=True)
    table.do("injure", who="Brom", tier="harmful", count=4)
    (merged,) = table.state.anyone("Brom").injuries
    assert (merged.tier, merged.secret_deadline) == ("grave", True)
