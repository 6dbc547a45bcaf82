"""A new campaign: its name, its rule system, any option that the system asks about first, and where it is kept."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.engine.api.catalogue import Listing, listings
from tracker.engine.api.system import System, Systems
from tracker.engine.base import values
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Step
from tracker.engine.forms.blocks import Text
from tracker.engine.forms.drafts import Draft
from tracker.engine.forms.form import Form
from tracker.engine.forms.paths import put_at
from tracker.engine.forms.rule_sentences import lay_out_first_option
from tracker.engine.model.campaign import Campaign
from tracker.session.session import Session
from tracker.storage import rulebooks
from tracker.storage.errors import StorageError, shown
from tracker.storage.places import campaigns_folder, new_campaign_path, rulebooks_folder
from tracker.ui import manual
from tracker.ui.blocks.view import FormView
from tracker.ui.dialogs.game_cards import GameCards
from tracker.ui.dialogs.shell import Shell, scrolling
from tracker.ui.editor.files import keep, pick_rulebook
from tracker.ui.files.pickers import CAMPAIGNS, pick_new
from tracker.ui.widgets.basics import Button, Line, em, row


class NewCampaignDialog(Shell):
    wants_editor = Signal()
    """The campaign is made, for a game that the GM has yet to write."""
    wants_party = Signal()
    """The campaign is made, and its characters come next."""

    def __init__(
        self,
        parent: QWidget,
        systems: Systems,
        create: Callable[[Path, System, str, list[Step], Campaign | None], None],
        current: Session | None,
        rules: str | Path = "",
    ) -> None:
        """It starts with those `rules` chosen: the id of a system, or a rulebook's file."""
        super().__init__(parent, "New campaign", width=50)
        manual.offer_help(self, manual.NEW_CAMPAIGN)
        self._systems, self._create, self._current = systems, create, current
        self._values: Step = {}
        self._rules = rules if isinstance(rules, str) else ""
        """The id of the system that is chosen, or the path of a rulebook."""
        self._listings = listings(systems)
        self._blank = next((listing.id for listing in self._listings if listing.is_blank), "")
        self._files = rulebooks.kept() if self._blank else []
        self._drafts: dict[str | Path, Draft] = {}
        self._chosen_path: Path | None = None
        self._like: Campaign | None = None
        self.form, self.choices = FormView(self._edit), FormView(self._edit)
        self.games = GameCards(self._choose_game)
        self._scroll = scrolling(self.games)
        self._scroll.setMinimumHeight(em() * 6)
        self.place = Line(tone="muted")
        where = row(self.place, Button("Change…", self._choose_place, "link"))
        where.setStretch(0, 1)
        for widget in (self.form, self._scroll, self.choices):
            self.body.addWidget(widget, widget is self._scroll)
        self.body.addLayout(where)
        self.add_cancel()
        if self._blank:
            pick = partial(pick_rulebook, self, campaigns_folder(), self._take_file)
            self.add_button("From a rulebook file…", pick, left=True)
        self.add_button("Create", self._finish, primary=True)
        if isinstance(rules, Path) and self._blank:
            self._take_file(rules)
        else:
            self._refresh()
        self.form.focus_first()

    def _edit(self, changes: Mapping[values.Path, Json]) -> None:
        for path, value in changes.items():
            put_at(self._values, path, value)
        self._refresh()

    def _choose_game(self, rules: str) -> None:
        self._rules = rules
        self._refresh()

    def _refresh(self, refusal: Refusal | None = None) -> None:
        form = Form(self._values)
        form.say("Call it", name := form.text("name", "Name", required=True, width=30))
        self._name, self._like, self._options = name.text.strip(), None, None
        about_the_name = refusal is not None and refusal.field == ("name",)
        self.form.show_form(form.blocks, refusal if about_the_name else None)
        files = [Listing(str(path), shown(path.stem), "A rulebook of your own.") for path in self._files]
        self.games.offer([*self._listings, *files], self._rules)
        self.games.follow_arrow_keys()
        self._show_choices(None if about_the_name else refusal)
        self.place.say(f"Kept at {self._path()}")
        self._fit()

    def _fit(self) -> None:
        """Show every card, as far as the window allows."""
        layout, width = self.layout(), self.minimumWidth()
        assert layout
        layout.activate()
        rest = layout.totalMinimumHeightForWidth(width) - self._scroll.minimumHeight()
        cards = self.games.heightForWidth(width - em() * 3)
        self.resize(width, min(rest + cards, self.room().height()))
        self.keep_in_view()

    def _show_choices(self, refusal: Refusal | None) -> None:
        """What the chosen game has to say or to ask."""
        form = Form(self._values)
        if not self._rules:
            form.say(None if refusal else Text("Choose the game that you play.", "muted"))
            self.choices.show_form(form.blocks, refusal)
            return
        self._file = None if self._rules in self._systems else Path(self._rules)
        self._system = self._systems[self._blank if self._file else self._rules]
        try:
            for line in self._about():
                form.say(Text(line, "muted"))
        except StorageError as failure:
            refusal = Refusal(failure.briefly, "rules")
        if not self._file:
            blank = self._system.models.campaign(name="New")
            self._like = self._carried_from(form, blank)
            rulings = form.under(self._system.info.id)
            rulings.changes_only = True
            lay_out_first_option(rulings, (self._like or blank).options)
            self._options = form.step.get(self._system.info.id)
        self.choices.show_form(form.blocks, refusal)

    def _about(self) -> list[str]:
        """A rulebook's source and credit. The summary of a game that ships is on its card already."""
        lines = self._draft().about if self._system.editor else []
        return [line for line in lines if line != self._system.info.summary]

    def _draft(self) -> Draft:
        """The rulebook that is chosen. Raises StorageError."""
        if (key := self._file or self._system.info.id) not in self._drafts:
            draft = self._system.draft()
            if self._file:
                rulebooks.load_rulebook(draft.load, self._file)
            self._drafts[key] = draft
        return self._drafts[key]

    def _take_file(self, path: Path) -> None:
        self._drafts.pop(path, None)
        self._files += [] if path in self._files else [path]
        self._choose_game(str(path))

    def _carried_from(self, form: Form, blank: Campaign) -> Campaign | None:
        """The open campaign, if it has rules of the GM's own for this game and the GM wants them."""
        if self._current is None or self._current.system.info.id != self._system.info.id:
            return None
        old, rules = self._current.campaign, "rulebook" if self._system.editor else "house rules"
        if all(getattr(old, key) == getattr(blank, key) for key in blank.carried):
            return None
        form.say(carry := form.tick("carry", f"Start with the {rules}, conditions and tables of {old.name}"))
        return old if carry.value else None

    def _path(self) -> Path:
        return self._chosen_path or new_campaign_path(self._name or "Campaign")

    def _choose_place(self) -> None:
        pick_new(self, "Keep the campaign at", self._path(), CAMPAIGNS, self._place_chosen)

    def _place_chosen(self, path: Path) -> None:
        self._chosen_path = path
        self._refresh()

    def _finish(self) -> None:
        try:
            if not self._name:
                raise Refusal("Give the campaign a name.", "name")
            if not self._rules:
                next(iter(self.games.cards.values())).button.setFocus()
                raise Refusal("Choose the game that you play. If it is not here, make your own.", "rules")
            steps = [{"do": "option", **self._options}] if self._options else []
            if self._file and (step := self._draft().step):
                steps = [step]
            self._create(self._path(), self._system, self._name, steps, self._like)
        except (Refusal, StorageError) as failure:
            self._refresh(failure if isinstance(failure, Refusal) else Refusal(str(failure)))
        else:
            self.accept()
            self._go_on()

    def _go_on(self) -> None:
        if self._system.info.is_blank and not (self._file or self._like):
            self.wants_editor.emit()
        else:
            self.wants_party.emit()
        if self._file and self._file.parent != rulebooks_folder():
            keep(self.window(), self._draft(), self._name)
