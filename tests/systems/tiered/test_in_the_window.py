import pytest


@pytest.fixture
def playing(gm):
    """The sample, with Brom selected: 21 of 30 Vitality, 3 SP and four Trivial injuries."""
    gm.start("tiered", sample=True).select("Brom")
    return gm


@pytest.mark.parametrize(
    ("key", "values", "expected"),
    [
        ("D", "5", {"vitality": 21 - 5}),
        ("S", "2", {"sp": 3 - 2}),
        ("I", "Gash", {"trivial": 0, "harmful": 1}),
        ("H", "18 6", {"vitality": 21 + 6}),
        ("R", "", {"trivial": 0, "guard": 6}),
    ],
)
def test_each_common_job_takes_two_keys_and_its_values(playing, key, values, expected):
    playing.press(key)
    playing.type(values)
    playing.press("Return")
    assert expected.items() <= playing["Brom"].items()
    assert playing.keys == 2


def test_heal_shows_its_range_before_the_dice_and_the_sum_of_its_check(playing):
    playing.press("H")
    assert "Restores 4 to 9 Vitality" in playing.words  # Ansa's 4d6, and Brom is missing 9
    playing.type("17")
    assert "15 (17, −2 for injuries) against 16: fails" in playing.words
    playing.click("Record the failure")
    assert (playing["Brom"]["vitality"], playing["Ansa"]["sp"]) == (21, 5)


def test_a_merge_is_previewed_and_explained(playing):
    assert any("4 Trivial: the next merges" in row for row in playing.listed(playing.page.ward.list))
    playing.press("I", "Tab")
    assert "become one Harmful injury" in playing.preview
    assert "one −2 replaces five of −1" in playing.preview
    playing.press("Escape")


def test_a_name_never_decides_the_tier(playing):
    playing.select("Cyr")
    playing.press("I")
    playing.fill("Name", "Concussion")
    assert "Usually Trivial or Harmful" in playing.words
    playing.choose("Tier", "Grave")
    playing.press("Return")
    assert playing["Cyr"]["grave"] == 1


def test_quick_entry_speaks_the_games_words(playing):
    playing.quick("dela heals brom 22 5")
    playing.quick("ansa suffers harmful Wyrm bite")
    playing.quick("ansa tends cyr")
    assert (playing["Brom"]["vitality"], playing["Dela"]["sp"]) == (26, 2)
    assert playing["Ansa"]["injuries"][1]["name"] == "Wyrm bite"
    assert playing["Cyr"]["injuries"][0]["treated"]


def test_a_week_in_town(playing):
    gm = playing
    gm.quick("+8d")
    assert "Time has run out for Dela: Crushed leg." in gm.words
    gm.press("Escape", "Ctrl+Z")

    gm.select("Dela")
    gm.press("M")
    gm.choose("Outcome", "Becomes Harmful")
    gm.press("Return")
    assert gm["Dela"]["fit_at"] == "Day 4 06:00:00"  # two nights from 22:00

    gm.press("R")
    gm.fill("Nights", "2")
    gm.press("Return")
    assert gm.status["now"] == "Day 4 06:00:00"
    assert [facts["penalty"] for facts in gm.status["party"]] == [0, 0, 0, 0]


def test_the_rest_dialog_shows_how_it_leaves_each_one(playing):
    playing.press("R")
    assert playing.words.count("1 Harmful") == 4  # Ansa and Cyr, now and afterwards
    playing.fill("Nights", "2")
    assert playing.words.count("1 Harmful") == 2
    playing.choose("Start", "at")
    playing.fill("Start time", "Day 4 22:00")
    assert playing.words.count("1 Grave") == 3  # Dela twice, and Cyr, whose week runs out on Day 4
    playing.press("Escape")


def test_a_companion_is_not_taken_for_a_professional(playing):
    playing.quick("ansa tends dela")
    assert "Only a professional can tend a Grave injury." in playing.words
    playing.press("Escape")


def test_removing_an_injury_offers_back_what_it_cut(gm):
    gash = {"do": "injure", "who": "Ansa", "tier": "harmful", "name": "Gash"}
    gm.start("tiered", {"do": "add", "name": "Ansa", "max_vitality": 20, "max_sp": 6}, gash)
    gm.press("Return")
    gm.press("Del")
    assert "Vitality 18 → 20" in gm.preview
    gm.press("Return")
    assert (gm["Ansa"]["harmful"], gm["Ansa"]["vitality"], gm["Ansa"]["sp"]) == (0, 20, 6)


def test_the_forecasts_speak_of_pools(gm):
    gm.start("tiered", {"do": "add", "name": "Ansa", "max_vitality": 20, "vitality": 1}).press("Return")
    assert gm.page.character.forecast.text() == "19 Vitality still to regain."
    assert gm.page.timeline.fit.text() == "Ansa has 19 Vitality to regain"
