"""A new campaign: its name, its rule system, that system's one big ruling, and where it is kept."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tracker.engine import values
from tracker.engine.campaign import Campaign
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.form import Form
from tracker.engine.forms.paths import put_at
from tracker.engine.refusal import Refusal
from tracker.engine.system import AnySystem, Systems
from tracker.engine.values import Json, Step
from tracker.session.session import Session
from tracker.storage.errors import StorageError
from tracker.storage.places import new_campaign_path
from tracker.ui.blocks.view import FormView
from tracker.ui.dialogs.shell import Shell
from tracker.ui.files.pickers import CAMPAIGNS, pick_new
from tracker.ui.widgets.basics import Button, Line, row


class NewCampaignDialog(Shell):
    def __init__(
        self,
        parent: QWidget,
        systems: Systems,
        create: Callable[[Path, AnySystem, str, list[Step], Campaign | None], None],
        current: Session | None,
    ) -> None:
        super().__init__(parent, "New campaign", width=34)
        self._systems, self._create, self._current = systems, create, current
        self._values: Step = {}
        self._chosen_path: Path | None = None
        self.form = FormView(self._edit)
        self.place = Line(tone="muted")
        where = row(self.place, Button("Change…", self._choose_place, "link"))
        where.setStretch(0, 1)
        self.body.addWidget(self.form)
        self.body.addLayout(where)
        self.add_cancel()
        self.add_button("Create", self._finish, primary=True)
        self._refresh()
        self.form.focus_first()

    def _edit(self, changes: Mapping[values.Path, Json]) -> None:
        for path, value in changes.items():
            put_at(self._values, path, value)
        self._refresh()

    def _refresh(self, refusal: Refusal | None = None) -> None:
        form = Form(self._values)
        form.say("Call it", name := form.text("name", "Name", required=True, width=30))
        options = sorted(
            (Option(key, one.title) for key, one in self._systems.items()), key=lambda one: one.label
        )
        form.say(rules := form.choice("rules", "Rule system", options, buttons=True))
        self._name, self._system = name.text.strip(), self._systems[rules.value]
        form.say(Text(self._system.summary, "muted"))
        blank = self._system.campaign_model(name="New")
        self._like = self._carried_from(form, blank)
        rulings = form.under(self._system.id)
        rulings.changes_only = True
        self._system.first_ruling(rulings, (self._like or blank).options)
        self._options = form.step.get(self._system.id)
        self.form.show_form(form.blocks, refusal)
        self.place.say(f"Kept at {self._path()}")

    def _carried_from(self, form: Form, blank: Campaign) -> Campaign | None:
        """The open campaign, if it has rules of the GM's own for this game and the GM wants them."""
        if self._current is None or self._current.system.id != self._system.id:
            return None
        old = self._current.campaign
        if all(getattr(old, key) == getattr(blank, key) for key in blank.carried):
            return None
        form.say(
            carry := form.tick("carry", f"Start with the house rules, conditions and tables of {old.name}")
        )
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
            steps = [{"do": "option", **self._options}] if self._options else []
            self._create(self._path(), self._system, self._name, steps, self._like)
        except (Refusal, StorageError) as failure:
            self._refresh(failure if isinstance(failure, Refusal) else Refusal(str(failure)))
        else:
            self.accept()
