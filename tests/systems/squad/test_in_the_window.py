import pytest
from PySide6.QtWidgets import QScrollArea

SQUAD = (
    {"do": "add", "name": "Doc", "max_hits": 12, "medic": {"tier": 2, "rank": 8}},
    {"do": "add", "name": "Wrench", "max_hits": 10, "engineer": {}},
    {
        "do": "add",
        "name": "Tank",
        "max_hits": 20,
        "willpower": 2,
        "armor": [{"name": "Plate", "dr": {"kinetic": 8}}],
        "weapons": [{"name": "Cannon", "familiarity": 10}],
    },
    {"do": "stock", "item": "Foam", "heals": 4, "count": 2},
    {"do": "stock", "item": "Gel", "heals": 2, "count": 2},
    {"do": "stock", "cores": 4},
)


def enter(gm, key, values=""):
    gm.press(key)
    gm.type(values)
    gm.press("Return")


def test_a_firefight_two_stim_breaks_a_lockdown_and_r_and_r(gm):
    gm.start("squad", *SQUAD)
    gm.select("Tank")
    enter(gm, "D", "18")
    enter(gm, "M", "7")
    enter(gm, "W", "Shot knee")
    enter(gm, "F", "2 5")
    assert [gm["Tank"][fact] for fact in ("hits", "fresh", "banes", "exhaustion", "psych")] == [
        2,
        18,
        1,
        2,
        5,
    ]

    gm.press("S")
    gm.choose("Overwatch", "Wrench")
    gm.choose("Tank's Medic", "Doc")
    gm.choose("Tank's items", "Foam")
    gm.choose("Bane of Tank's to suppress", "Shot knee")
    gm.fill("DR for Tank's Plate, kinetic", "2")
    assert "Wrench can repair 1 DR in a Stim Break" in gm.words
    gm.fill("DR for Tank's Plate, kinetic", "1")
    gm.press("Return")
    assert (gm["Tank"]["hits"], gm["Tank"]["banes"], gm.status["stock"]["Foam"]) == (2 + 4 + 2, 0, 1)

    enter(gm, "S")
    assert "another would do nothing" in gm.words
    gm.press("Escape")
    assert gm.status["now"] == "Day 1 08:05:00"

    gm.press("L", "Ctrl+Shift+G")
    assert "8 → 13 / 20" in gm.words
    gm.press("Ctrl+G", "Ctrl+T")
    assert "8 → 17 / 20" in gm.words  # 2 rest, 3 by hand and Gel with Tier 2; Foam is still locked
    gm.press("Return")
    gm.choose("Roll", "Success")
    gm.press("Return")
    tank = gm["Tank"]
    assert [tank[fact] for fact in ("hits", "wounds", "exhaustion", "locks")] == [17, 0, 0, []]
    assert (tank["armor"][0]["dr"], tank["weapons"][0]["accuracy"]) == ({"kinetic": 8}, 1)

    gm.press("R")
    gm.fill("New accuracy of Tank's Cannon", "4")
    gm.fill("Foam to buy", "3")
    gm.press("Return")
    assert [gm["Tank"][fact] for fact in ("hits", "psych")] == [20, 3]
    assert (gm.status["stock"], gm.status["cores"]) == ({"Foam": 4, "Gel": 1}, 0)
    gm.press("Ctrl+Z")
    assert (gm.status["now"], gm["Tank"]["hits"]) == ("Day 1 14:05:00", 17)


@pytest.mark.parametrize(
    ("key", "values", "fact", "result"),
    [
        ("D", "3", "hits", 7),
        ("W", "Cracked skull", "wounds", 1),
        ("M", "3", "armor", [5]),
        ("U", "", "hits", 14),
        ("L", "", "hits", 12),
    ],
)
def test_the_commonest_jobs_take_two_keys(gm, key, values, fact, result):
    gm.start("squad", *SQUAD, {"do": "damage", "who": "Tank", "amount": 10})
    gm.select("Tank")
    enter(gm, key, values)
    facts = gm["Tank"] | {"armor": [armor["dr"]["kinetic"] for armor in gm["Tank"]["armor"]]}
    assert (facts[fact], gm.keys) == (result, 2)


@pytest.mark.parametrize("keys", [("S", "Ctrl+G", "Ctrl+T"), ("L", "Ctrl+G", "Ctrl+T"), ("R",)])
def test_a_worksheet_for_six_fits_a_laptop(gm, keys):
    gm.start("squad", sample=True)
    gm.press(*keys)
    form, scroll = gm.dialog.form, gm.dialog.findChild(QScrollArea)
    around = gm.dialog.size() - scroll.size()
    assert form.minimumSizeHint().width() + around.width() <= 1366
    assert form.sizeHint().height() + around.height() <= 768 - 60  # a title bar and a task bar
    gm.press("Escape")


def test_gear_stock_projects_and_outsiders_are_entered_in_the_window(gm):
    gm.start("squad", SQUAD[0])
    gm.quick("add armor")
    gm.fill("Name", "Vest")
    gm.fill("Damage type", "kinetic")
    gm.fill("Max DR", "4")
    gm.press("Return")
    gm.quick("weapon")
    gm.type("Pistol")
    gm.press("Return", "K")
    gm.fill("Item", "Armor Patch Kit")
    gm.fill("How many", "2")
    gm.fill("DR repaired", "3")
    gm.fill("Damage type", "kinetic")
    gm.press("Return")
    gm.quick("project")
    gm.type("APC")
    gm.press("Return")
    gm.quick("hire")
    gm.type("Okoro")
    gm.click("Engineer")
    gm.press("Return")
    assert (gm["Doc"]["armor"][0]["dr"], gm["Doc"]["weapons"][0]["name"]) == ({"kinetic": 4}, "Pistol")
    assert (gm.status["stock"], gm.status["projects"][0]["name"]) == ({"Armor Patch Kit": 2}, "APC")
    assert gm.session.campaign.outsiders[0].engineer


def test_the_window_marks_a_secret_wound_and_names_the_surgeon(gm):
    gm.start("squad", *SQUAD, {"do": "wound", "who": "Tank", "name": "Parasite", "secret": True})
    gm.select("Tank")
    assert any("Parasite, secret" in row for row in gm.listed(gm.page.ward.list))
    assert "Sooner if Doc operates" in gm.words


def test_a_hit_with_armor_lost_and_a_wound_is_one_dialog(gm):
    gm.start("squad", *SQUAD)
    gm.select("Tank")
    gm.press("D")
    assert "DR kinetic 8" in gm.words
    gm.type("12")
    gm.press("Tab", "K", "Tab")
    gm.type("3")
    gm.press("Tab", "Space", "Tab")
    gm.type("Gut shot")
    gm.press("Return")
    tank = gm["Tank"]
    assert (tank["hits"], tank["armor"][0]["dr"], tank["injuries"][0]["name"]) == (
        16,
        {"kinetic": 5},
        "Gut shot",
    )
    enter(gm, "H", "3")
    gm.quick("tank armor 1 kinetic")
    assert (gm["Tank"]["hits"], gm["Tank"]["armor"][0]["dr"]) == (19, {"kinetic": 4})
