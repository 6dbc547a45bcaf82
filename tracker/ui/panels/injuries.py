"""The chosen character's injuries, equipment, lasting marks and history."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu

from tracker.engine.actions.templates import template_from
from tracker.engine.model.campaign import Injury, Mark
from tracker.engine.model.display import Card, Offer, Urgency
from tracker.engine.model.tracked import Condition
from tracker.engine.views.character_view import CharacterView
from tracker.engine.views.conditions import counter_badges
from tracker.engine.views.ward import ailments
from tracker.ui.commands import Commands
from tracker.ui.models.rows import ListRow
from tracker.ui.panels.cards import CardList, CardRow, Heading, card_row, section_rows
from tracker.ui.panels.counters import counter_row
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.keys import EDIT, REMOVE
from tracker.ui.widgets.menus import item

_HEALED_SHOWN = 3


def _private(injury: Injury | Condition) -> str:
    secret = "Secret" if injury.secret else "Secret deadline" if injury.hidden else ""
    return " · ".join(filter(None, (secret, injury.gm_notes and f"GM: {injury.gm_notes}")))


class InjuryList(CardList):
    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__(view_model.system.injuries.title, commands)
        self._view_model = view_model
        self._whole_history = False

    def refresh(self) -> None:
        current = self._view_model.current
        self.rows.show(list(self._rows(current)) if current else [])

    def _rows(self, character: CharacterView) -> Iterator[ListRow]:
        sheet, title = character.sheet, self._view_model.system.injuries.title
        injuries = {injury.id: injury for injury in (*sheet.injuries, *sheet.marks)}
        lines = {ailment.id: ailment for ailment in ailments(character)}
        # For someone who is dying, conditions go below the injuries, so as not to push those out of view.
        dying = character.description.need.urgency is Urgency.DYING
        yield from () if dying else self._conditions(character)
        for heading, cards in ((title, character.description.injuries), ("Lasting marks", character.marks)):
            if cards or heading == title:
                yield ListRow(("of the rules", heading), Heading(heading), heading, False)
            for card in cards:
                injury = injuries.get(card.id)
                private = _private(injury) if injury else ""
                yield card_row("injury", CardRow(card, private, bool(injury), lines.get(card.id)))
            if heading == title and not cards:
                system = self._view_model.system
                key = "" if sheet.dead else system.action(system.injuries.action).key
                yield ListRow("none", f"None. Press {key} to add one." if key else "None.", "None", False)
        yield from self._conditions(character) if dying else ()
        if counters := counter_badges(self._view_model.state, sheet):
            yield ListRow("Counters", Heading("Counters"), "Counters", False)
            yield from map(counter_row, counters)
        for section in character.description.sections:
            yield from section_rows(section)
        if sheet.healed:
            yield from self._history(character)
        if sheet.gm_notes:
            yield ListRow("GM notes", Heading("GM notes"), "GM notes", False)
            yield ListRow("notes", sheet.gm_notes, sheet.gm_notes, False)

    def _conditions(self, character: CharacterView) -> Iterator[ListRow]:
        if character.conditions:
            add = Offer("Add", {"do": "condition", "who": character.sheet.id})
            yield ListRow("Conditions", Heading("Conditions", (add,)), "Conditions")
        stored = {part.id: part for part in character.sheet.modifying}
        for card in character.conditions:
            private = _private(stored[card.id]) if card.id in stored else ""
            yield card_row("condition", CardRow(card._replace(offer=None), private, has_menu=True))

    def _history(self, character: CharacterView) -> Iterator[ListRow]:
        healed = character.sheet.healed[::-1]
        more = Offer("Show fewer" if self._whole_history else f"Show all {len(healed)}", {})
        offers = (more,) if len(healed) > _HEALED_SHOWN else ()
        yield ListRow("Healed", Heading("Healed", offers), "Healed", bool(offers))
        for injury in healed if self._whole_history else healed[:_HEALED_SHOWN]:
            when = self._view_model.state.when(injury.healed_at or 0)
            yield card_row("injury", CardRow(Card(injury.id, injury.name, f"healed {when}"), has_menu=True))

    def take(self, offer: Offer) -> None:
        if offer.step:
            super().take(offer)
        else:
            self._whole_history = not self._whole_history
            self.refresh()

    def _injury(self) -> Injury | None:
        content, current = self.current.content if self.current else None, self._view_model.current
        if current is None or not isinstance(content, CardRow) or not content.has_menu:
            return None
        sheet = current.sheet
        everything = (*sheet.injuries, *sheet.marks, *sheet.healed)
        return next((injury for injury in everything if injury.id == content.card.id), None)

    def _end_condition_offer(self) -> Offer | None:
        """The offer that ends the condition under the cursor."""
        content, current = self.current.content if self.current else None, self._view_model.current
        if current is None or not isinstance(content, CardRow):
            return None
        return next((card.offer for card in current.conditions if card.id == content.card.id), None)

    def _step(self, action: str, injury: Injury) -> dict[str, object]:
        return {"do": action, "who": self._view_model.selection[0], "injury": injury.id}

    def _remove(self, injury: Injury) -> None:
        """Remove it at once, or open the dialog if the injury cut pools that could be refilled."""
        current, step = self._view_model.current, self._step("remove", injury)
        if current and current.sheet.cut_by(injury):
            self._commands.open(step)
        else:
            self._commands.commit(step)

    def fill_menu(self, menu: QMenu) -> None:
        super().fill_menu(menu)
        if (ending := self._end_condition_offer()) and self.current:
            again = ending.step | {"do": "condition"}
            item(menu, "End it", partial(self._commands.commit, ending.step), REMOVE)
            item(menu, "Change…", partial(self._commands.open, again))
            return
        if (injury := self._injury()) is None:
            return
        commands = self._commands
        item(menu, "Edit…", partial(commands.open, self._step("correct", injury)), *EDIT)
        if injury.healed_at is not None:
            reopen = self._step("correct", injury) | {"healed": False}
            item(menu, "Bring it back…", partial(commands.open, reopen))
        if not isinstance(injury, Mark):
            template = template_from(self._view_model.state, injury)
            item(menu, "Keep as a template…", partial(commands.open, template))
        item(menu, "Remove", partial(self._remove, injury), REMOVE)

    def event(self, event: QEvent) -> bool:
        # Here F2 is for the injury, where elsewhere it is for the character.
        if event.type() == QEvent.Type.ShortcutOverride and _is_key(event, *EDIT) and self._injury():
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        injury = self._injury()
        if injury and _is_key(event, *EDIT):
            self._commands.open(self._step("correct", injury))
        elif injury and _is_key(event, REMOVE) and not event.isAutoRepeat():
            self._remove(injury)
        elif (ending := self._end_condition_offer()) and _is_key(event, REMOVE) and not event.isAutoRepeat():
            self._commands.commit(ending.step)
        else:
            super().keyPressEvent(event)


def _is_key(event: QEvent, *keys: str) -> bool:
    return isinstance(event, QKeyEvent) and QKeySequence(event.keyCombination()) in map(QKeySequence, keys)
