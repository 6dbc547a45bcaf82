"""The manual hangs together, and F1 opens it at the right place."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtWidgets import QApplication

from tracker.bundle import bundled
from tracker.engine.actions import COMMON_ACTIONS
from tracker.ui import manual
from tracker.ui.widgets.basics import em

DOCS = bundled("docs")
PAGES = sorted([*DOCS.rglob("*.md"), DOCS.parent / "README.md"])
TAM = {"do": "add", "name": "Tam", "max_health": 12}


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchor(heading):
    """As GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def anchors(page):
    return {anchor(heading) for heading in re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)}


def links(page):
    """Each link and picture in the repository, as a file and an anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        path, _, fragment = target.partition("#")
        yield (page.parent / path).resolve() if path else page, fragment


def shown(gm):
    """The title of the page that is open, and the line at the top of the view."""
    page = gm.dialog.page
    top = QPoint(em(), em() // 2)  # in the margin, Qt may answer with any line
    return page.document().begin().text(), page.cursorForPosition(top).block().text()


def test_every_link_and_picture_leads_somewhere():
    broken = [
        (page.name, path.name, fragment)
        for page in PAGES
        for path, fragment in links(page)
        if not path.exists() or (fragment and fragment not in anchors(path))
    ]
    assert broken == []


def test_the_contents_list_every_page_and_every_picture_is_used():
    contents = bundled(manual.CONTENTS.path)
    assert set(DOCS.rglob("*.md")) - {contents} <= {path for path, _ in links(contents)}
    assert set((DOCS / "images").iterdir()) <= {path for page in PAGES for path, _ in links(page)}


def test_every_topic_is_a_page_or_one_of_its_headings():
    named = [one for one in vars(manual).values() if isinstance(one, manual.Topic)]
    for topic in (*named, *manual.OF_COMMON_ACTIONS.values()):
        assert anchor(topic.heading) in {"", *anchors(bundled(topic.path))}, topic


def test_every_common_action_has_a_topic_and_is_in_the_reference():
    assert set(manual.OF_COMMON_ACTIONS) == {"care_plan", *(action.id for action in COMMON_ACTIONS)}
    words = {word for action in COMMON_ACTIONS for word in (action.id, *action.inputs.model_fields)}
    in_code = " ".join(re.findall(r"`([^`]+)`", prose(DOCS / "reference/steps.md")))
    assert words - set(re.findall(r"\w+", in_code)) == set()


@pytest.mark.parametrize("page", sorted((DOCS / "rules").iterdir()), ids=lambda page: Path(page).stem)
def test_the_rules_tab_holds_no_json_and_no_keys_of_options(page):
    assert re.findall(r"[{}]|\w+_\w+", page.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("keys", "title", "heading"),
    [
        ((), "The ward", ""),
        (("A",), "How time works", None),
        (("Q",), "House rules", "Conditions"),
        (("Ctrl+,",), "House rules", "Settings"),
        (("Ctrl+K",), "Keys and quick entry", "Quick entry"),
        (("Ctrl+2",), "Critical Injuries", None),
        (("J", "Return"), "A fight", None),
        (("Ctrl+P",), "Paper, the players' screen and secrets", None),
        (("Ctrl+N",), "A first evening", "Your own campaign"),
        (("Ctrl+W",), "A first evening", None),
    ],
    ids=str,
)
def test_f1_opens_the_page_for_where_the_gm_is(gm, keys, title, heading):
    gm.start("critical", TAM).press(*keys, "F1")
    assert shown(gm) == (title, heading or title)
    gm.press("Escape", "Escape")


def test_f1_in_the_import_and_in_the_editor(gm):
    gm.start("basic")
    QApplication.clipboard().setText("Name\tGroup\nWren\tScouts")
    gm.quick("import from the clipboard")
    gm.press("F1")
    assert shown(gm)[0] == "Rosters, injuries and foes"
    gm.press("Escape", "Escape", "Ctrl+B", "F1")
    assert "own game" in shown(gm)[0]
    gm.press("Escape", "Escape")


def test_a_laptop_needs_no_f_keys(gm):
    gm.start("critical", TAM).press("Ctrl+E")
    assert gm.dialog.heading.text() == "Edit Tam"
    gm.press("Ctrl+?")
    assert shown(gm) == ("When something goes wrong", "A number is wrong")
    gm.press("Escape", "Escape")


def test_the_help_menu_opens_a_page_whose_pictures_fit_and_whose_links_work(gm):
    gm.start("critical", TAM)
    gm.quick("help a fight")
    page = gm.dialog.page
    picture = page.document().resource(page.document().ResourceType.ImageResource, QUrl("images/fight.png"))
    assert page.viewport().width() * 0.9 < picture.deviceIndependentSize().width() <= page.viewport().width()
    assert page.horizontalScrollBar().maximum() == 0
    gm.click("Contents")
    page.anchorClicked.emit(QUrl("time.md#rest"))
    assert shown(gm) == ("How time works", "Rest")
    gm.click("‹ A fight")
    assert shown(gm)[0] == "A fight"
    gm.press("Escape")


def test_the_five_minutes_with_a_sample_go_as_the_page_says(gm):
    gm.start("critical", sample=True).select("Mara")
    gm.press("D", "5", "Return", "F", "4", "Space", "3")
    gm.click("Restore 3 Health")
    assert gm["Mara"]["health"] == 14 - 5 + 3
    gm.press("P")
    assert gm.dialog.heading.text() == "Advanced Treatment"
    gm.press("Escape", "E")
    assert [(prompt["kind"], prompt["who"]) for prompt in gm.status["prompts"]] == [("result", "Ilse")]
    gm.press("Escape")
