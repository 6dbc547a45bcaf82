from itertools import combinations

from PySide6.QtCore import QLineF, QPointF, QRect
from PySide6.QtGui import QRawFont

from tracker.engine.base.body import Region
from tracker.engine.base.icons import Icon
from tracker.ui.widgets.figure import Figure
from tracker.ui.widgets.icons import GLYPHS, icon_font


def test_a_click_finds_each_region_and_none_far_from_the_body():
    figure = Figure(QRect(30, 10, 300, 212))
    assert [figure.region_at(figure.centre(region)) for region in Region] == list(Region)
    assert figure.region_at(QPointF(30, 10)) is None


def test_the_figure_faces_the_reader():
    figure = Figure(QRect(0, 0, 100, 212))
    assert figure.centre(Region.LEFT_HAND).x() > figure.centre(Region.RIGHT_HAND).x()


def test_numbers_in_one_region_do_not_cover_each_other():
    places = Figure(QRect(0, 0, 100, 212)).number_places([[Region.CHEST]] * 3, 14)
    assert min(QLineF(*pair).length() for pair in combinations(places, 2)) >= 14


def test_the_font_has_every_icon(qapp):
    font = QRawFont.fromFont(icon_font(14))
    assert "Awesome" in font.familyName()
    assert [icon for icon in Icon if font.glyphIndexesForString(GLYPHS[icon]) == [0]] == []
