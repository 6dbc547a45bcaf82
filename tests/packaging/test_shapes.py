import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter
from shapes import best_likeness, drawn, pixels_of

from tracker.engine.base.icons import Icon
from tracker.ui.widgets.icons import draw_icon

BROWN = "#8f5a00"


def bone(painter, rect, colour):
    draw_icon(painter, rect, Icon.BONE, colour)


def skull(painter, rect, colour):
    draw_icon(painter, rect, Icon.SKULL, colour)


def missing_glyph(painter, rect, colour):
    painter.setPen(colour)
    painter.drawRect(rect)


def bar(painter, rect, colour):
    painter.fillRect(rect.adjusted(0, 8, 0, -8), colour)


@pytest.mark.parametrize("draw", [bone, skull, missing_glyph, bar])
def test_only_a_bone_is_taken_for_a_bone(qapp, draw):
    screen = QImage(120, 80, QImage.Format.Format_RGB32)
    screen.fill(QColor("white"))
    with QPainter(screen) as painter:
        draw(painter, QRect(50, 20, 32, 32), QColor(BROWN))
    likeness = best_likeness(pixels_of(screen, BROWN, within=80), drawn(bone))
    assert (likeness >= 0.8) == (draw is bone)
