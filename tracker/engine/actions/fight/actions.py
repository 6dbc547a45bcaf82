"""The fight's actions, which every rule system has."""

from tracker.engine.actions.fight import adding, ending, steps
from tracker.engine.api.action import Action, AnyAction, form_in
from tracker.engine.model.inputs import Inputs

_FORMS = "tracker.engine.actions.fight.forms"

FIGHT_ACTIONS: tuple[AnyAction, ...] = (
    Action(
        "fight",
        "Fight",
        steps.Start,
        steps.start,
        form_in(_FORMS, "start"),
        "campaign",
        verbs=("initiative",),
    ),
    Action(
        "foes",
        "Foes",
        adding.AddFoes,
        adding.add_foes,
        form_in(_FORMS, "foes"),
        "campaign",
        verbs=("foe",),
    ),
    Action(
        "next_turn",
        "Next turn",
        Inputs,
        steps.next_turn,
        form_in(_FORMS, "next_turn"),
        "campaign",
        unavailable=steps.without_a_fight,
    ),
    Action(
        "turn",
        "Give the turn",
        steps.Turn,
        steps.give_turn,
        form_in(_FORMS, "turn"),
        unavailable=steps.without_a_fight,
    ),
    Action(
        "down",
        "Down",
        steps.Down,
        steps.set_down,
        form_in(_FORMS, "down"),
        "each",
        unavailable=steps.without_a_fight,
    ),
    Action(
        "end_fight",
        "End the fight",
        ending.End,
        ending.end,
        ending.end_form,
        "campaign",
        unavailable=steps.without_a_fight,
    ),
)
