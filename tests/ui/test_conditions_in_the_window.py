"""Conditions, reminders and counters, by the window's keys and buttons."""

from tracker.ui.players.board import board

TAM = {"do": "add", "name": "Tam", "max_health": 20}
KIT = {"do": "add", "name": "Kit", "max_health": 20}
STUNNED = {"do": "condition", "who": "Kit", "name": "Stunned", "lasts": "2 rounds"}


def conditions(gm, name):
    return [one["name"] for one in gm[name]["active_conditions"]]


def test_a_gm_who_uses_none_of_it_sees_none_of_it(gm):
    gm.start("critical", TAM)
    assert not gm.page.tracked.isVisible()
    gm.page.open_sheet()
    assert gm.listed(gm.page.character.injuries) == ["Critical Injuries", "None"]


def test_a_new_condition_is_typed_and_shows_on_the_row_the_sheet_and_the_timeline(gm):
    gm.start("critical", TAM).press("Q")
    gm.type("Dazed")
    gm.press("Tab")
    gm.type("2 rounds")
    gm.press("Return")
    assert "Dazed 2 rounds" in gm.listed(gm.page.ward.list)[0]
    gm.page.open_sheet()
    assert "2 rounds left" in gm.listed(gm.page.character.injuries)[1]
    assert "Dazed ends" in gm.listed(gm.page.timeline.lanes)[0]
    gm.press("N", "N")
    assert conditions(gm, "Tam") == []


def test_a_known_condition_takes_one_key_its_first_letters_and_enter(gm):
    gm.start("critical", TAM, KIT, {**STUNNED, "name": "Stuck"}, STUNNED).select("Tam")
    gm.press("Q")
    gm.type("st")
    assert "Tam is Stunned for 2 rounds" in gm.preview
    gm.press("Return")
    assert [(one["name"], one["ends_at"]) for one in gm["Tam"]["active_conditions"]] == [
        ("Stunned", "Day 1 08:00:12")
    ]


def test_a_new_name_may_start_as_a_known_one_does(gm):
    gm.start("critical", KIT, STUNNED).press("Q")
    gm.type("Stun")
    gm.press("Backspace", "Return", "Q")
    gm.type("Stung")
    gm.press("Return")
    assert conditions(gm, "Kit") == ["Stunned", "Stun", "Stung"]


def test_a_condition_is_ended_by_a_key_or_on_its_card(gm):
    gm.start("critical", KIT, STUNNED, {**STUNNED, "name": "Prone"}).press("Shift+Q", "Return")
    assert conditions(gm, "Kit") == ["Prone"]
    gm.press("Return")
    gm.click_spot(gm.page.character.injuries, lambda does: does == "more")
    gm.menu("End it")
    assert conditions(gm, "Kit") == []


def test_a_reminder_stops_a_skip_and_is_answered_with_enter(gm):
    gm.start("critical", TAM).quick("remind 3d the ship sails")
    assert "the ship sails" in gm.page.alerts.text.text()
    assert "the ship sails" in gm.listed(gm.page.timeline.lanes)[0]
    gm.press("A")
    gm.type("1w")
    assert "The clock stops at Day 4" in gm.preview
    gm.press("Return")
    assert "The ship sails." in gm.words
    gm.press("Return")
    assert (gm.status["now"], gm.status["reminders"], gm.page.tracked.isVisible()) == (
        "Day 4 08:00:00",
        [],
        False,
    )


def test_counters_count_by_their_minus_and_plus(gm):
    sanity = {"do": "counter", "name": "Sanity", "each": True, "maximum": 9}
    gm.start("critical", TAM, sanity, {"do": "counter", "name": "Kits", "value": 3})
    for view in (gm.page.ward.list, gm.page.character.injuries, gm.page.tracked.list):
        if view is gm.page.character.injuries:
            gm.press("Return")
        gm.click_spot(view, lambda does: isinstance(does, dict) and does.get("by") == -1)
    gm.type("++")
    assert (gm["Tam"]["counters"], gm.status["counters"]) == ({"Sanity": 7}, {"Kits": 4})


def test_a_long_skip_asks_about_what_is_left_over(gm):
    gm.start("bedrest", {"do": "add", "name": "Tam"}, {"do": "condition", "who": "Tam", "name": "Prone"})
    assert "Tam is still Prone" in gm.page.alerts.text.text()
    gm.press("N")
    gm.click("Tam's Prone")
    gm.press("Return")
    assert (gm.status["now"], conditions(gm, "Tam")) == ("Day 2 08:00:00", [])


def test_the_players_screen_has_what_is_not_secret(gm):
    gm.start(
        "critical",
        KIT,
        STUNNED,
        {**STUNNED, "name": "Larva", "secret": True},
        {"do": "counter", "name": "Coin", "value": 12},
        {"do": "counter", "name": "Doom", "secret": True},
        {"do": "remind", "text": "The ship sails", "after": "1d", "for_players": True},
        {"do": "remind", "text": "Ambush", "after": "1d"},
    )
    shown = repr(board(gm.session.system, gm.session.campaign, exact=False))
    assert [word in shown for word in ("Stunned", "Coin 12", "The ship sails")] == [True] * 3
    assert [word in shown for word in ("Larva", "Doom", "Ambush")] == [False] * 3


def test_a_length_typed_on_the_drop_down_before_its_box_goes_into_the_box(gm):
    gm.start("critical", TAM).press("Y")
    gm.type("The ship sails")
    gm.press("Tab")
    gm.type("3d")
    assert "Day 4, 08:00" in gm.preview
    gm.press("Escape")


def test_prone_on_the_selected_row_is_q_its_first_letters_and_enter(gm):
    wren, goblin = {"name": "Wren", "max_hp": 20}, {"name": "Goblin", "max_hp": 7}
    order = {"do": "fight", "initiative": {"Wren": 15, "Goblin": 5}}
    gm.start("srd5", {"do": "add", **wren}, {"do": "foes", **goblin}, order).press("Down")
    gm.press("Q")
    gm.type("pr")
    gm.press("Return")
    assert (conditions(gm, "Goblin"), conditions(gm, "Wren")) == (["Prone"], [])


def test_until_the_end_of_their_next_turn_is_one_choice(gm):
    gm.start("critical", TAM).press("Q")
    gm.type("stu")
    gm.press("Tab", "Down")
    assert "Stunned until the end of their next turn" in gm.preview
    gm.press("Return")
    assert gm["Tam"]["active_conditions"][0]["turn_at"] == "end"


def test_a_ticks_dice_and_its_save_are_answered_in_turn(gm):
    acid = {"every": "1 round", "damage": "1d6", "ask": "Vigor?", "passed": "end", "level": 2}
    gm.start("critical", TAM, {"do": "condition", "who": "Tam", "name": "Acid", **acid}).press("N")
    gm.type("4")
    gm.press("Return")
    gm.click("Passed")
    gm.press("Return")
    assert (gm["Tam"]["health"], conditions(gm, "Tam")) == (16, [])


def test_a_level_goes_up_and_down_on_its_chip(gm):
    gm.start("critical", TAM).quick("tam frightened 1")
    for by, levels in ((1, [2]), (-1, [1]), (-1, [])):
        gm.click_spot(gm.page.ward.list, lambda does, by=by: isinstance(does, dict) and does.get("by") == by)
        assert [condition["level"] for condition in gm["Tam"]["active_conditions"]] == levels
