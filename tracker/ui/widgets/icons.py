"""Icons, drawn from the Font Awesome font that the `fonticon-fontawesome6` package carries."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPainter

from tracker.engine.base.icons import Icon

GLYPHS = {
    Icon.SKULL: "\uf54c",  # skull
    Icon.FIRE: "\uf06d",  # fire
    Icon.FROST: "\uf2dc",  # snowflake
    Icon.POISON: "\uf0c3",  # flask
    Icon.FEVER: "\uf769",  # temperature-high
    Icon.DISEASE: "\ue074",  # virus
    Icon.BLOOD: "\uf043",  # droplet
    Icon.BONE: "\uf5d7",  # bone
    Icon.BRAIN: "\uf5dc",  # brain
    Icon.LUNGS: "\uf604",  # lungs
    Icon.BLIND: "\uf070",  # eye-slash
    Icon.DEAF: "\uf2a4",  # ear-deaf
    Icon.TOOTH: "\uf5c9",  # tooth
    Icon.HEART: "\uf08a",  # heart
    Icon.FEAR: "\uf6e2",  # ghost
    Icon.BOUND: "\ue4f8",  # handcuffs
    Icon.GRIP: "\uf6de",  # hand-fist
    Icon.FALLEN: "\ue546",  # person-falling
    Icon.STUNNED: "\uf0e7",  # bolt
    Icon.SLEEP: "\uf186",  # moon
    Icon.TIRED: "\uf243",  # battery-quarter
    Icon.HUNGER: "\uf2e7",  # utensils
    Icon.STONE: "\uf5a6",  # monument
    Icon.HIDDEN: "\uf21b",  # user-secret
    Icon.MAGIC: "\uf72b",  # wand-sparkles
    Icon.SLOW: "\uf252",  # hourglass-half
    Icon.CRUTCH: "\uf7f7",  # crutch
    Icon.BANDAGE: "\uf462",  # bandage
    Icon.STABLE: "\uf21e",  # heart-pulse
    Icon.SCAR: "\uf4d6",  # ribbon
    Icon.SHIELD: "\uf132",  # shield
    Icon.INJURY: "\uf728",  # user-injured
    Icon.CONDITION: "\uf06a",  # circle-exclamation
    Icon.CARE: "\uf479",  # kit-medical
    Icon.REST: "\uf236",  # bed
    Icon.ADVANCE: "\uf04e",  # forward
    Icon.NEXT: "\uf051",  # forward-step
    Icon.TURN: "\uf04b",  # play
    Icon.DONE: "\uf00c",  # check
    Icon.FIT: "\uf05d",  # circle-check
    Icon.FLAG: "\uf11d",  # flag
    Icon.ADD: "\uf067",  # plus
    Icon.REMOVE: "\uf068",  # minus
    Icon.CLOSE: "\uf00d",  # xmark
    Icon.BACK: "\uf060",  # arrow-left
    Icon.SEARCH: "\uf002",  # magnifying-glass
    Icon.DICE: "\uf522",  # dice
    Icon.REMINDER: "\uf0f3",  # bell
    Icon.NOTE: "\uf304",  # pen
    Icon.SECRET: "\uf023",  # lock
    Icon.CLOCK: "\uf017",  # clock
    Icon.WARNING: "\uf071",  # triangle-exclamation
    Icon.VEHICLE: "\uf0d1",  # truck
    Icon.TOOLS: "\uf7d9",  # screwdriver-wrench
    Icon.PRINT: "\uf02f",  # print
    Icon.BOOK: "\uf02d",  # book
    Icon.PERSON: "\uf2c0",  # user
}
"""The font's character for each icon, with the font's own name for it."""


def font_file() -> Path:
    """Found without importing the package, which would build three large enums."""
    package = find_spec("fonticon_fa6")
    assert package and package.origin
    return Path(package.origin).with_name("fonts") / "Font Awesome 6 Free-Solid-900.otf"


@cache
def _family() -> str:
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(font_file())))[0]


@cache
def icon_font(pixels: int) -> QFont:
    font = QFont(_family())
    font.setWeight(QFont.Weight.Black)
    font.setPixelSize(max(pixels, 1))
    font.setStyleStrategy(QFont.StyleStrategy.NoFontMerging)
    return font


def draw_icon(painter: QPainter, rect: QRect | QRectF, icon: Icon, colour: QColor) -> None:
    """Draw the icon in the middle of the rectangle, which should be about as high as a line of text."""
    painter.setFont(icon_font(round(rect.height() * 0.78)))
    painter.setPen(colour)
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextDontClip.value, GLYPHS[icon])
