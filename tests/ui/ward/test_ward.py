"""The ward in the real window: what fits, and what keys and clicks on a card do."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.body import Region
from tracker.engine.model.display import Offer
from tracker.engine.simulation.play import apply
from tracker.ui.widgets.figure import Figure

TAM = {"do": "add", "name": "Tam", "max_health": 12}
MARA = {"do": "add", "name": "Mara", "max_health": 12}
SPRAIN = {"do": "injure", "who": "Tam", "name": "Sprain", "location": "left foot", "recovery": "3d"}


def hurt_party(size):
    for name in (f"Hero {number}" for number in range(size)):
        yield {"do": "add", "name": name, "max_health": 20}
        yield SPRAIN | {"who": name, "effect": "Half speed"}


def on_a_laptop(gm, *steps):
    gm.start("critical", *steps).window.resize(1366, 768)
    gm.settle()
    return gm.page.ward.list


def all_in_view(view):
    rects = [view.visualRect(view.rows.index(place)) for place in range(view.rows.rowCount())]
    apart = not any(first.intersects(second) for place, first in enumerate(rects) for second in rects[:place])
    return apart and all(view.viewport().rect().contains(rect) for rect in rects)


def selected(gm):
    return [gm.page.view_model.state.party[person].name for person in gm.page.view_model.selection]


@pytest.mark.parametrize(("size", "compact"), [(6, False), (12, True)])
def test_six_hurt_characters_fit_a_laptop_and_twelve_in_compact_cards(gm, size, compact):
    view = on_a_laptop(gm, *hurt_party(size))
    assert [row.content.shape for row in view.rows.rows] == ["card"] * size
    assert (view.arrangement.compact, all_in_view(view)) == (compact, True)


def test_roomy_cards_that_do_not_fit_scroll_to_the_selected_one(gm):
    view = on_a_laptop(gm, *hurt_party(12))
    gm.quick("cards always roomy")
    assert not all_in_view(view)
    gm.press("End")
    assert selected(gm) == ["Hero 11"]
    assert view.viewport().rect().contains(view.visualRect(view.currentIndex()))


def test_the_unhurt_take_a_line_and_come_after_the_hurt(gm):
    view = on_a_laptop(gm, MARA, TAM, SPRAIN)
    assert [(row.content.card.name, row.content.shape) for row in view.rows.rows] == [
        ("Tam", "card"),
        ("Mara", "line"),
    ]


def test_arrow_keys_go_to_the_card_that_lies_that_way(gm):
    view = on_a_laptop(gm, *hurt_party(6))
    across = sum(rect.y() == 0 for rect in view.arrangement.rects)
    gm.press("Right", "Down")
    assert selected(gm) == [f"Hero {1 + across}"]
    gm.press("Left", "Up", "Shift+Right")
    assert sorted(selected(gm)) == ["Hero 0", "Hero 1"]


def test_a_number_typed_on_a_card_harms_and_with_a_plus_heals(gm):
    gm.start("critical", TAM, MARA).select("Mara")
    gm.type("4+3")
    assert "Health 12 → 5" in gm.page.ward.entry.outcome.text()
    gm.press("Return")
    gm.type("+2")
    gm.press("Return")
    gm.type("9")
    gm.press("Escape")
    assert (gm["Mara"]["health"], gm["Tam"]["health"]) == (7, 12)
    assert gm.page.ward.list.hasFocus() and not gm.page.ward.entry.isVisible()


def test_enter_opens_the_sheet_and_escape_comes_back(gm):
    gm.start("critical", TAM, MARA, SPRAIN).press("Return")
    sheet = gm.page.character
    assert (sheet.isVisible(), gm.page.ward.isVisible(), sheet.name.text()) == (True, False, "Tam")
    assert sheet.body.accessibleName() == "Figure. Sprain: Left foot"
    gm.press("Ctrl+Down")
    assert sheet.name.text() == "Mara"
    gm.press("Escape")
    assert (sheet.isVisible(), gm.page.ward.list.hasFocus()) == (False, True)


def test_the_sheet_of_the_last_character_closes_when_they_are_removed(gm):
    gm.start("critical", TAM).press("Return", "Ctrl+Del")
    assert "Nobody here yet" in gm.words


def test_a_click_on_a_region_starts_an_injury_there(gm):
    view = on_a_laptop(gm, TAM, SPRAIN)
    figure = next(spot for _, spot in view.spots(view.rows.index(0)) if isinstance(spot, Figure))
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=figure.centre(Region.RIGHT_THIGH).toPoint()
    )
    gm.settle()
    gm.type("Pike thrust")
    gm.press("Return")
    if gm.dialog:  # a name that is in no table goes on to its details
        gm.press("Return")
    assert gm["Tam"]["body"][-1] == {"name": "Pike thrust", "regions": ["right_thigh"]}


def test_a_cards_button_opens_what_they_need_next(gm):
    view = on_a_laptop(gm, TAM, SPRAIN | {"timer": "2h"})
    gm.click_spot(view, lambda does: isinstance(does, Offer))
    assert gm.dialog.windowTitle() == "Stabilize"
    gm.press("Escape")


def test_a_click_between_the_cards_leaves_someone_selected(gm):
    view = on_a_laptop(gm, TAM, MARA)
    gm.select("Mara")
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.viewport().rect().bottomRight() - QPoint(5, 5)
    )
    gm.type("3")
    gm.press("Return")
    assert gm["Mara"]["health"] == 9


def test_a_forecast_is_marked_keeps_the_cards_places_and_ends_with_the_next_step(gm):
    view, ward = on_a_laptop(gm, TAM, MARA, SPRAIN), gm.page.ward
    today, places, system = gm.listed(view), view.arrangement, gm.session.system
    later = apply(system, gm.session.campaign, [{"do": "advance", "by": "4d"}]).campaign
    ward.show_forecast(WorkingCampaign(system, later), "Day 5")
    assert gm.listed(view)[0] == "Forecast: Tam, Health 12 / 12"
    assert (gm.page.alerts.text.text(), view.arrangement) == ("Forecast: Day 5", places)
    gm.quick("note the bridge fell")
    assert gm.listed(view) == today
    assert "Forecast" not in gm.page.alerts.text.text()
