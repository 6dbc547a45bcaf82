"""The actions that every rule system has."""

from tracker.engine.actions import (
    answers,
    characters,
    corrections,
    dating,
    notes,
    rename,
    settings,
    templates,
    time,
)
from tracker.engine.actions.bestiary import BESTIARY_ACTIONS
from tracker.engine.actions.camp import CAMP_ACTIONS
from tracker.engine.actions.fight.actions import FIGHT_ACTIONS
from tracker.engine.actions.party import ADD_PARTY
from tracker.engine.actions.tracking import TRACKING_ACTIONS
from tracker.engine.api.action import Action, AnyAction, form_in

_CHARACTER_FORMS = "tracker.engine.actions.character_forms"

COMMON_ACTIONS: tuple[AnyAction, ...] = (
    Action(
        "add",
        "Add character",
        characters.Add,
        characters.add,
        form_in(_CHARACTER_FORMS, "add"),
        "campaign",
        verbs=("new",),
    ),
    Action("correct", "Edit", corrections.Correct, corrections.correct, form_in(_CHARACTER_FORMS, "correct")),
    Action(
        "remove",
        "Remove",
        characters.Remove,
        characters.remove,
        form_in(_CHARACTER_FORMS, "remove"),
        verbs=("delete",),
    ),
    Action(
        "mark", "Lasting mark", characters.AddMark, characters.add_mark, form_in(_CHARACTER_FORMS, "add_mark")
    ),
    Action(
        "advance",
        "Advance",
        time.Advance,
        time.advance,
        time.advance_form,
        "campaign",
        verbs=("skip", "wait"),
        shorthands={"march": {"march": True}, "travel": {"march": True}},
    ),
    Action(
        "interrupt",
        "Interrupt",
        time.Interrupt,
        time.interrupt,
        time.interrupt_form,
        verbs=("wake", "stop"),
        unavailable=time.nothing_to_interrupt,
    ),
    Action("answer", "Answer", answers.Answer, answers.answer, answers.answer_form, "campaign"),
    Action(
        "option",
        "Settings",
        settings.SetOptions,
        settings.set_options,
        form_in("tracker.engine.actions.settings_form", "settings_form"),
        "campaign",
    ),
    Action("rename", "Rename campaign", rename.Rename, rename.rename, rename.rename_form, "campaign"),
    Action(
        "calendar",
        "Calendar",
        dating.SetCalendar,
        dating.set_calendar,
        form_in("tracker.engine.actions.calendar_form", "calendar_form"),
        "campaign",
    ),
    Action("note", "Note", notes.AddNote, notes.add_note, notes.note_form, "campaign"),
    Action(
        "game_night",
        "Game night",
        notes.StartGameNight,
        notes.start_game_night,
        notes.game_night_form,
        "campaign",
    ),
    Action(
        "template",
        "Template",
        templates.SaveTemplate,
        templates.save_template,
        templates.template_form,
        "campaign",
    ),
    Action(
        "remove_template",
        "Remove template",
        templates.RemoveTemplate,
        templates.remove_template,
        templates.remove_template_form,
        "campaign",
    ),
    templates.SHOW_STARTER,
    *CAMP_ACTIONS,
    *TRACKING_ACTIONS,
    *FIGHT_ACTIONS,
    *BESTIARY_ACTIONS,
    ADD_PARTY,
)
