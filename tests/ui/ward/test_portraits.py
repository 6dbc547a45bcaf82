"""Portraits: dropped, pasted, refused, and kept."""

import random
import struct
import zlib
from base64 import b64decode

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from tracker.engine.base.refusal import Refusal
from tracker.ui.ward.pictures import MOST_MEGABYTES, portrait_from_file, portrait_from_image

PARTY = [{"do": "add", "name": name, "max_health": 12} for name in ("Tam", "Mara")]


def noise(width=300, height=400):
    """Coarse noise, which is the hardest kind of picture to make small."""
    pixels = random.Random(1).randbytes(112 * 112 * 4)
    return QImage(pixels, 112, 112, QImage.Format.Format_RGB32).scaled(width, height)


def portraits(gm):
    return [bool(sheet.portrait) for sheet in gm.session.campaign.party]


def drop(gm, path, row):
    view, data = gm.page.ward.list, QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    point = view.visualRect(view.rows.index(row)).center()
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(view.viewport(), QDragEnterEvent(QPointF(point), *how))
    QApplication.sendEvent(view.viewport(), QDropEvent(QPointF(point), *how))
    gm.settle()


def test_a_dropped_picture_goes_to_that_card_and_survives_undo_and_saving(gm, tmp_path):
    noise().save(str(picture := tmp_path / "mara.png"))
    drop(gm.start("critical", *PARTY), picture, row=1)
    assert portraits(gm) == [False, True]
    assert len(gm.session.journal[-1].model_dump_json()) < 500
    gm.press("Ctrl+Z")
    assert portraits(gm) == [False, False]
    gm.press("Ctrl+Shift+Z")
    gm.quit()
    assert portraits(gm.launch(gm.path)) == [False, True]


def test_a_pasted_picture_goes_to_the_selected_card(gm):
    gm.start("critical", *PARTY).select("Mara")
    QApplication.clipboard().setImage(noise())
    gm.press("Ctrl+V")
    QApplication.clipboard().clear()
    assert portraits(gm) == [False, True]


def test_a_roster_dropped_on_a_card_is_still_imported(gm, tmp_path):
    (roster := tmp_path / "party.csv").write_text("Name,Max Health\nKit,9\n")
    drop(gm.start("critical", *PARTY), roster, row=0)
    assert "Import" in gm.dialog.windowTitle()
    gm.press("Escape")


def test_a_refusal_is_told_and_changes_nothing(gm, tmp_path):
    (text := tmp_path / "notes.png").write_text("Not a picture")
    drop(gm.start("critical", *PARTY), text, row=0)
    assert "“notes.png” is not a picture" in gm.controller.status.message.text()
    assert portraits(gm) == [False, False]


def test_any_picture_becomes_a_square_of_a_few_kilobytes(qapp):
    clear = QImage(1, 900, QImage.Format.Format_ARGB32)
    clear.fill(QColor(0, 0, 0, 0))
    for picture in (noise(), noise(112, 112), clear):
        stored = b64decode(portrait_from_image(picture))
        assert len(stored) <= 4_500
        assert QImage.fromData(stored).size().toTuple() == (112, 112)


@pytest.mark.qt_log_ignore("libpng|Corrupt JPEG")
@pytest.mark.parametrize("suffix", ["png", "jpg"])
def test_a_picture_that_was_cut_short_is_refused(qapp, tmp_path, suffix):
    noise().save(str(path := tmp_path / f"half.{suffix}"))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(Refusal, match="damaged"):
        portrait_from_file(path)


def test_a_huge_picture_is_refused_from_its_header_and_a_huge_file_from_its_size(qapp, tmp_path):
    noise().save(str(path := tmp_path / "map.png"))
    png = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + png[24:29]
    path.write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    with pytest.raises(Refusal, match="30,000 × 30,000 pixels"):
        portrait_from_file(path)
    with path.open("wb") as file:
        file.truncate(MOST_MEGABYTES * 2**20 + 1)
    with pytest.raises(Refusal, match="up to 25 MB"):
        portrait_from_file(path)
