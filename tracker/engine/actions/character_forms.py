"""The dialogs for adding, correcting and removing characters and their injuries."""

from tracker.engine.actions import phrases
from tracker.engine.actions.appearance import icon_choice, location_box
from tracker.engine.actions.characters import amounts
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.forms.blocks import Option, Text, Tick
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import WHEREABOUTS, Character, Injury, Mark
from tracker.engine.simulation.captions import work_line

_PRESENCE = tuple(Option(*whereabouts) for whereabouts in WHEREABOUTS.items())
_LOST = "That part is lost"


def add(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add character"
    _sheet(form, state, None)


def correct(form: Form, state: WorkingCampaign) -> None:
    sheet = _chosen(form, state)
    form.changes_only, form.act = True, "Save changes"
    injury = next((injury for injury in _all_injuries(sheet) if injury.id == form.get("injury")), None)
    if work := state.work.get(form.get("work")):
        form.title = "Correct a result"
        form.fixed("work", work.id)
        form.say(Text(work_line(state, work), strong=True))
        form.fixed("result", None)
        state.system.kind_of(work).result_form(form.under("result"), state, work)
    elif injury:
        form.title = f"Edit {sheet.name}'s {injury.name}"
        _injury(form, state, injury)
    else:
        form.title = f"Edit {sheet.name}"
        _sheet(form, state, sheet)


def _chosen(form: Form, state: WorkingCampaign) -> Character:
    sheet: Character = phrases.pick(
        form, "who", "Character", list(state.party.values()), "Add a character first."
    )[1]
    return sheet


def _all_injuries(sheet: Character) -> tuple[Injury, ...]:
    return (*sheet.injuries, *sheet.marks, *sheet.healed)


def _sheet(form: Form, state: WorkingCampaign, sheet: Character | None) -> None:
    form.details(form.text("name", "Name", sheet.given_name if sheet else "", required=True, width=24))
    state.system.sheets.form(form, state, sheet)
    groups = dict.fromkeys(
        (*(member.group for member in state.party.values() if member.group), "Hirelings", "Prisoners")
    )
    form.details(
        form.text("group", "Group", sheet.group if sheet else "", hint="Party", suggestions=groups),
        form.choice("presence", "Whereabouts", _PRESENCE, sheet.presence if sheet else "present"),
        form.text("gm_notes", "GM notes", sheet.gm_notes if sheet else "", kind="note", width=30),
        form.tick("secret", "Secret from the players", bool(sheet and sheet.secret)),
        _no_figure(form, state, sheet),
        form.tick("foe", "A foe", sheet.foe) if sheet and (sheet.foe or state.campaign.foes) else None,
        form.tick("dead", "Dead", sheet.dead) if sheet else None,
        title="Group, whereabouts and notes",
    )


def _no_figure(form: Form, state: WorkingCampaign, sheet: Character | None) -> Tick | None:
    if "figure" in state.system.sheets.extra.keys:  # a rulebook's own id wins
        return None
    label = "No figure, as for a vehicle or a beast"
    return form.tick("figure", label, sheet is None or sheet.figure, inverted=True)


def _injury(form: Form, state: WorkingCampaign, injury: Injury) -> None:
    form.fixed("injury", injury.id)
    form.details(
        form.text("name", "Name", injury.name, required=True, width=24), location_box(form, injury.location)
    )
    lasting = isinstance(injury, Mark)
    if not lasting:
        state.system.injuries.form(form, state, injury)
    form.details(
        *phrases.injury_notes(
            form,
            injury,
            deadline=state.system.injuries.move_deadline is not None and not lasting,
            state=state,
        ),
        icon_choice(form, injury.icon),
        form.tick("lost", _LOST, injury.lost) if lasting or injury.lost else None,
        None if lasting else form.tick("healed", "Healed", injury.healed_at is not None),
    )


def remove(form: Form, state: WorkingCampaign) -> None:
    field, sheet = phrases.pick(
        form, "who", "Character", list(state.party.values()), "There is nobody to remove."
    )
    options = (Option(None, "from the campaign"), *phrases.named(_all_injuries(sheet)))
    what = form.choice("injury", "What to remove", options)
    form.say(*(("From", field, "remove", what) if what.value else ("Remove", field, what)))
    if cut := next((sheet.cut_by(injury) for injury in sheet.injuries if injury.id == what.value), None):
        form.say(form.tick("give_back", f"Give back the {amounts(cut)} that it cut", True))


def add_mark(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the mark"
    who, _ = phrases.patient(form, state)
    form.say(who, "is left with", form.text("name", "Lasting mark", required=True, width=22, hint="a limp"))
    form.say("It is on the", location_box(form), form.tick("lost", _LOST))
    form.details(*phrases.injury_notes(form, state=state), icon_choice(form), title="Effect and notes")
