"""Blocks of HTML as laid-out documents, measured in 96ths of an inch."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QFont, QTextDocument, QTextOption

from tracker.engine.base.values import MAX_CHARACTERS
from tracker.reports.html import stylesheet

_FAMILIES = [
    "Inter",
    "Segoe UI",
    "Helvetica Neue",
    "Noto Sans",
    "Liberation Sans",
    "Nimbus Sans",
    "DejaVu Sans",
    "sans-serif",
]
_MOST_KEPT = MAX_CHARACTERS + 100
"""A document takes about 50 kB. Any party is laid out only once."""


class Text(NamedTuple):
    html: str
    width: float
    page_height: float = -1
    """If it is given, Qt breaks the text into pages of that height."""


def body_font(pixels: int = 12) -> QFont:
    font = QFont(_FAMILIES)
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A PDF holds a ligature as one odd character, and a search for "Rifle" would miss it.
    font.setFeature(QFont.Tag("liga"), 0)
    font.setFeature(QFont.Tag("calt"), 0)  # likewise the raised colon that some fonts put in "05:00"
    return font


def text_option() -> QTextOption:
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    option.setUseDesignMetrics(True)
    return option


def document_maker() -> Callable[[Text], QTextDocument]:
    """A function that lays text out, and keeps the documents that were asked for last."""
    return lru_cache(_MOST_KEPT)(partial(_document, body_font(), stylesheet()))


def _document(font: QFont, style: str, text: Text) -> QTextDocument:
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.setDefaultTextOption(text_option())
    document.setDefaultFont(font)
    document.setDefaultStyleSheet(style)
    document.setDocumentMargin(0)
    document.setHtml(text.html)
    document.setPageSize(QSizeF(text.width, text.page_height))
    return document
