from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtTest import QTest

from tests.fixtures.campaigns import health, make_campaign
from tests.storage.importing import SAVED


def paste(gm, text):
    QGuiApplication.clipboard().setText(text)
    gm.press("Ctrl+V")


def names(gm):
    return [facts["name"] for facts in gm.status["party"]]


def test_a_pasted_roster_is_previewed_and_is_one_undo_step(gm, path, qtmodeltester):
    gm.launch(path)
    gm.quick("import roster")
    qtmodeltester.check(model := gm.dialog.model)
    paste(gm, "Max HP\tCharacter\tClass\n9\t<b>Tam</b> & Co\tBard\n8\tIlse\tMonk\n")
    assert [model.index(0, place).data() for place in range(3)] == ["2", "9", "<b>Tam</b> & Co"]
    assert "Columns left out: “Class”." in gm.preview
    gm.press("Return")
    assert (names(gm)[2:], gm.session.undo_label) == (["<b>Tam</b> & Co", "Ilse"], "Import 2 characters")
    gm.press("Ctrl+Z")
    assert names(gm) == ["Dov", "Mara"]


def test_a_bad_cell_is_marked_and_enter_imports_nothing(gm, path):
    gm.launch(path)
    gm.quick("import roster")
    paste(gm, "Name\tMax HP\nTam\t9\nIlse\tlots\n")
    assert gm.dialog.model.index(1, 2).data() == "⚠ lots"
    gm.press("Return")
    assert "Row 3, column B (Max HP)" in gm.preview
    gm.click("Cancel")
    assert names(gm) == ["Dov", "Mara"]


def test_the_injury_table_is_carried_to_another_campaign(gm, path, pick, tmp_path):
    gm.launch(path).session.commit([{"do": "template", "name": "=SUM(A1)", "recovery": "1d6 days"}])
    templates = gm.session.campaign.templates
    gm.quick("export injury table")
    pick(tmp_path / "injuries")
    gm.quit()
    gm.launch(make_campaign(tmp_path / "Other.sawbones"))
    gm.quick("import injury table")
    gm.click("Choose a file")
    pick(tmp_path / "injuries.csv")
    gm.click("Import 1 injury")
    assert gm.session.campaign.templates == templates
    assert health(path) == 500


def go_to(gm, row, column):
    view = gm.dialog.view
    spot = view.visualRect(gm.dialog.model.index(row, column)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)


def pick_option(gm, picker, label):
    place = [option.label for option in picker.field.options].index(label)
    picker.showPopup()
    picker.view().setCurrentIndex(picker.model().index(place, 0))
    QTest.keyClick(gm.window.windowHandle(), Qt.Key.Key_Return)  # as a keyboard sends it
    gm.settle()


def drop(gm, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    rest = (
        Qt.DropAction.CopyAction | Qt.DropAction.MoveAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.ShiftModifier,
    )
    for event in (QDragEnterEvent(QPointF(200, 300), *rest), QDropEvent(QPointF(200, 300), *rest)):
        QGuiApplication.sendEvent(gm.window.windowHandle(), event)
    gm.settle()
    return event.dropAction()


def test_everything_can_be_put_right_in_the_preview(gm, path):
    gm.launch(path)
    paste(gm, "Name\tPV\nTam\tnine\nIlse\t8\nWolf\t?\n")
    assert "no column for Max Health" in gm.preview
    go_to(gm, 0, 2)
    pick_option(gm, gm.dialog.column_bar.column, "Max Health")
    go_to(gm, 2, 0)
    gm.press("Space")
    go_to(gm, 0, 2)
    gm.type("9")
    gm.press("Return")
    assert names(gm) == ["Dov", "Mara"], "Enter in a cell only ends the edit"
    gm.press("Return")
    assert [(one["name"], one["health"]) for one in gm.status["party"][2:]] == [("Tam", 9), ("Ilse", 8)]
    assert gm.session.journal[-1].text == "Imported 2 characters: Tam and Ilse."


def test_rows_and_columns_can_be_swapped_back(gm, path):
    gm.launch(path)
    paste(gm, "Name\tTam\nMax HP\t9\n")
    assert gm.dialog.main_button.isEnabled()
    gm.click("Swap")
    assert gm.dialog.model.index(0, 1).data() == "Max HP"
    gm.click("Cancel")


def test_a_pasted_injury_table_is_known_for_one_and_its_unit_is_asked(gm, path):
    gm.launch(path)
    paste(gm, "D66\tInjury\tHealing time\n11-36\tStiff neck\tD6\n41-66\tSplit lip\t2D6\n")
    assert gm.preview.count("has no unit") == 1
    pick_option(gm, gm.dialog.column_bar.unit, "in days")
    gm.click("Import 2 injuries")
    assert [one.inputs["recovery"] for one in gm.session.campaign.templates] == ["D6 days", "2D6 days"]


def test_a_dropped_workbook_is_copied_and_another_sheet_can_be_picked(gm, path):
    gm.launch(path)
    assert drop(gm, SAVED / "party.xlsx") == Qt.DropAction.CopyAction
    assert "2 characters will be imported" in gm.preview
    pick_option(gm, gm.dialog.layout_bar.sheet, "Sheet: Blank")
    assert gm.preview == "The table is empty."
    pick_option(gm, gm.dialog.layout_bar.table, "Injury table")
    assert "is a date" in gm.preview
    gm.click("Cancel")


def test_paste_in_a_text_box_stays_there(gm, path):
    gm.launch(path).press("Ctrl+K")
    paste(gm, "dov 3")
    assert gm.dialog is None and gm.page.clock.quick.text() == "dov 3"


def test_the_party_is_exported_as_a_roster(gm, path, pick, tmp_path):
    gm.launch(path).quick("export party")
    pick(tmp_path / "party")
    drop(gm, tmp_path / "party.csv")
    gm.press("Return")
    assert names(gm) == ["Dov", "Mara"] * 2


def test_the_preview_heads_a_column_of_units_by_its_duration(gm, path):
    gm.launch(path)
    gm.quick("import injury table")
    paste(gm, "d6\tInjury\tTime limit\tUnit\n1-5\tCut\t2\tdays\n6\tStab\t3\thours\n")
    assert gm.dialog.model.headerData(4, Qt.Orientation.Horizontal).startswith("Unit of Death timer")
    gm.press("Return")
    assert [template.inputs["timer"] for template in gm.session.campaign.templates] == ["2 days", "3 hours"]
