"""Sending typeset pages to a PDF or to any other paged device."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageRanges, QPainter, QPdfWriter

from tracker.engine.base.refusal import Refusal
from tracker.storage.writing import write_atomically
from tracker.ui.paper.galley import Steps
from tracker.ui.paper.pages import Pages, page_size


def page_numbers(pages: Pages, wanted: str) -> list[int]:
    """The pages that `2, 4-5` names, counted from 0. Empty text is all of them. Raises a Refusal."""
    ranges, count = QPageRanges.fromString(wanted.replace("–", "-").replace(" ", "")), len(pages.pages)
    if wanted.strip() and ranges.isEmpty():
        raise Refusal("Give the pages as numbers, such as 2 or 1, 4-5.")
    if ranges.lastPage() > count:
        raise Refusal(f"There is no page {ranges.lastPage()}: the last is {count}.")
    return [number for number in range(count) if ranges.isEmpty() or ranges.contains(number + 1)]


def draw(pages: Pages, painter: QPainter, device: QPagedPaintDevice, numbers: Sequence[int]) -> Steps[None]:
    """Paint those pages, counted from 0, with a painter that has begun on the device."""
    for done, number in enumerate(numbers):
        if done and not device.newPage():
            raise Refusal("The printer stopped taking pages.")
        pages.paint(painter, number, QRectF(0, 0, device.width(), device.height()))
        yield (done + 1) / len(numbers)


def save_pdf(pages: Pages, out: Path, numbers: Sequence[int] = ()) -> Steps[None]:
    """Those pages, or else all. The file is written in the last step, whole or not at all. Raises OSError."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(pages.title)
    writer.setCreator("Sawbones")
    writer.setPageSize(page_size(pages.paper))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        yield from draw(pages, painter, writer, numbers or range(len(pages.pages)))
    write_atomically(out, bytes(buffer.data().data()))
