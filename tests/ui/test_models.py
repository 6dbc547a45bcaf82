from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPersistentModelIndex
from PySide6.QtTest import QAbstractItemModelTester

from tracker.ui.models.rows import ListRow, RowsModel

KEYS = st.lists(st.integers(0, 9), unique=True)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(before=KEYS, after=KEYS)
def test_rows_keep_their_identity_through_any_change(qapp, before, after):
    model = RowsModel()
    tester = QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning)
    model.show([ListRow(key, "old", str(key)) for key in before])
    held = {key: QPersistentModelIndex(model.place_of(key)) for key in before}
    model.show(rows := [ListRow(key, "new", str(key)) for key in after])
    assert tester.model().rows == rows
    assert {key: index.row() for key, index in held.items()} == {
        key: after.index(key) if key in after else -1 for key in before
    }


def test_the_journal_makes_rows_only_as_they_are_scrolled_to(gm):
    gm.start("critical", *[{"do": "advance", "by": "1m"}] * 100)
    view = gm.page.side.journal.list
    assert view.model().rowCount() < 100
    for _ in range(3):
        view.scrollToBottom()
        gm.settle()
    assert gm.listed(view)[-1].startswith("08:01")


def test_the_journal_model_obeys_qt_through_commit_and_undo(gm):
    model = gm.start("critical", sample=True).page.side.journal.model
    tester = QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning)
    rows = model.rowCount()
    gm.press("N", "N", "Ctrl+Z")
    assert tester.model().rowCount() == rows + 1
