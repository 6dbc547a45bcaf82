from pypdf import PdfReader

from tracker.ui.paper.marks import Words
from tracker.ui.paper.typeset import typeset


def pages_of(path):
    """The selectable text of each page, with every run of white space as one space."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def squeezed(text):
    """Text with no spaces at all, for finding what may have been wrapped anywhere."""
    return "".join(text.split())


def words_on(pages):
    """All the text of typeset pages."""
    marks = (mark for page in pages.pages for piece in page for mark in piece.marks)
    return " ".join(" ".join(mark.text for mark in marks if isinstance(mark, Words)).split())


def typeset_whole(report, paper="a4"):
    steps = typeset(report, paper)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value
