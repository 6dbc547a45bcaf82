"""Printers. Looking for them can be slow, so nothing does until the GM presses Print."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QPainter
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QWidget

from tracker.engine.base.refusal import Refusal
from tracker.ui.paper.galley import Steps
from tracker.ui.paper.output import draw
from tracker.ui.paper.pages import Pages, Paper, page_size


def choose_printer(parent: QWidget, paper: Paper, chosen: Callable[[QPrinter], None]) -> None:
    """Open the system's own choice of printer and copies. Raises Refusal if it has no printer."""
    if not QPrinterInfo.availablePrinterNames():
        raise Refusal("No printer is set up on this computer. Add one in its settings, or save a PDF.")
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(page_size(paper))
    dialog = QPrintDialog(printer, parent)
    # Qt's own "print to file" would write over any file, the campaign included, and not atomically.
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintToFile, False)
    # Pages are chosen beside the preview. On Linux, Qt may also hand a range to CUPS, which would cut it again.
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintPageRange, False)
    dialog.finished.connect(lambda accepted: chosen(printer) if accepted else None)
    dialog.finished.connect(dialog.deleteLater)
    QDialog.open(dialog)  # PySide6 gives QPrintDialog only the overload that takes a slot's name


def send(pages: Pages, printer: QPrinter, numbers: Sequence[int]) -> Steps[None]:
    """Print those pages, counted from 0. Raises Refusal if the printer cannot be reached."""
    unreachable = Refusal("The printer did not take the pages. Check that it is connected, or save a PDF.")
    printer.setDocName(pages.title)
    printer.setFullPage(True)
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:  # which Qt leaves to the application
        numbers = numbers[::-1]
    painter = QPainter()
    if not painter.begin(printer):
        raise unreachable
    try:
        yield from draw(pages, painter, printer, [*numbers] * copies)
    except GeneratorExit:
        printer.abort()
        raise
    finally:
        painter.end()
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise unreachable
