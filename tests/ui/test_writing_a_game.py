"""A game of four rules, built with the forms alone and then played.

- A point of health returns each day, unless you have a major wound.
- One blow of half your health is a major wound.
- At 0 with a major wound, you roll under CON each round or die.
- First aid within the hour gives a point, and holds off death for an hour, in which a doctor must start work.
"""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.table import Table
from tracker.systems.rulebook.system import rulebook_system


class Mouse:
    """Works the editor by clicks, and counts them and the values that are typed."""

    def __init__(self, gm):
        self.gm, self.clicks, self.typed = gm, 0, []

    def _click(self, widget, at):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at)
        self.clicks += 1
        self.gm.settle()

    def turn_to(self, label):
        outline = self.gm.dialog.outline
        index = outline.rows.index(self.gm.listed(outline).index(label))
        outline.scrollTo(index)
        self._click(outline.viewport(), outline.visualRect(index).center())

    def add(self, what):
        self.gm.click_spot(self.gm.dialog.outline, lambda adds: adds == what)
        self.clicks += 1

    def press(self, name, entry="", nth=0):
        """Press a button or a tick box, and then choose that entry from the menu that it drops."""
        stops = self.gm.dialog.form.tab_stops()
        buttons = [stop for stop in stops if isinstance(stop, QAbstractButton)]
        button = [button for button in buttons if name in (button.text(), button.accessibleName())][nth]
        self._click(button, button.rect().center())
        if entry:
            menu = QApplication.activePopupWidget()
            [action] = [action for action in menu.actions() if action.text() == entry]
            self._click(menu, menu.actionGeometry(action).center())

    def choose(self, label, option, nth=0):
        box = self.gm.field(label, nth)
        self._click(box, box.rect().center())
        box.view().setCurrentIndex(
            box.model().index([text for _, text in box.field.options].index(option), 0)
        )
        QTest.keyClick(
            box.view(), Qt.Key.Key_Return
        )  # Qt ignores a click that comes so soon after it dropped
        self.gm.settle()
        self.clicks += 1

    def fill(self, label, text, nth=0):
        self.clicks += not self.gm.field(label, nth).hasFocus()
        self.gm.fill(label, text, nth)
        self.typed.append(text)


def build(mouse):
    for pattern in ("Daily healing", "Dying, with a save each round", "A wound from a big hit"):
        mouse.turn_to("Common rules")
        mouse.press(f"+ {pattern}")

    mouse.turn_to("Hit Points")
    mouse.press("+ Only while…")
    mouse.choose("Only while", "they have no")
    mouse.choose("Only while: what", "Major wound")
    mouse.press("Add to the test", "And also…", nth=-1)
    mouse.choose("While: what", "Major wound")
    mouse.turn_to("Day of rest")
    mouse.press("Remove this effect")

    mouse.turn_to("Dying")
    mouse.press("+ Stage")
    mouse.fill("Stage name", "Stabilized", nth=1)
    mouse.press("+ After…", nth=-1)
    mouse.fill("After", "1 hour")
    mouse.choose("Effect", "stop and ask: life or death", nth=-1)
    mouse.press("+ Treatment…", nth=-1)
    mouse.fill("Name", "Medicine")
    mouse.fill("Takes", "1 hour")
    mouse.press("More about the action", "The injury’s time waits for it…")

    mouse.add("Action")
    mouse.fill("Name", "First aid")
    mouse.press("+ A healer…")
    mouse.press("More about the action", "Once, soon after each harm…")
    mouse.press("+ Effect…", "Heal a pool")
    mouse.press("+ and…", "Move an injury to another stage")
    mouse.press("Injuries: tick more", "Dying (Dying)")
    mouse.press("Injury")
    mouse.gm.click("Use these rules")
    mouse.clicks += 1


def test_the_game_is_built_without_a_formula_and_plays_rightly(gm):
    mouse = Mouse(gm.start("basic"))
    gm.window.resize(1280, 720)
    gm.press("Ctrl+B")
    build(mouse)
    assert mouse.typed == ["Stabilized", "1 hour", "Medicine", "1 hour", "First aid"]
    assert mouse.clicks <= 50
    play(gm.session.campaign.rulebook)


def play(book):
    def after_blows(*blows):
        table = Table(rulebook_system("own", book))
        for name in ("Ash", "Doc"):
            table.do("add", name=name)
        for amount in blows:
            table.do("damage", who="Ash", amount=amount)
        return table

    def state(table):
        return table["Ash"]["pools"]["hp"], [
            (hurt["name"], hurt["stage"]) for hurt in table["Ash"]["injuries"]
        ]

    def questions(table):
        return [prompt["kind"] for prompt in table.status["prompts"]]

    wound, aid = ("Major wound", None), {"healer": "Doc", "who": "Ash"}
    table = after_blows(4, 4, 2)  # no blow is half of 10
    assert state(table) == (0, [])
    table.do("advance", by="3 days")
    assert state(table) == (3, [])

    table = after_blows(5)
    table.do("advance", by="3 days")
    assert state(table) == (5, [wound])
    assert "within 1" in table.refused("first_aid", **aid).reason

    table = after_blows(10)
    assert state(table)[0] == 0
    table.do("advance", by="1 round")
    table.do("answer", result={"rolls": [50]})  # CON is 50
    assert questions(table) == []
    table.do("advance", by="1 round")
    table.do("answer", result={"rolls": [51]})
    assert questions(table) == ["deadline"]

    for doctor_comes in (False, True):
        table = after_blows(10)
        table.do("first_aid", **aid)
        assert state(table) == (1, [wound, ("Dying", "stabilized")])
        table.do("advance", by="59 minutes")
        assert questions(table) == []
        if doctor_comes:
            table.do("medicine", **aid, injury="Dying", result={"outcome": "success"})
        table.do("advance", by="1 hour")
        assert questions(table) == ([] if doctor_comes else ["deadline"])
    assert state(table) == (1, [wound])
