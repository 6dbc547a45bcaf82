"""The fight's actions, which every rule system has."""

from tracker.engine.action import Action, AnyAction
from tracker.engine.actions import characters
from tracker.engine.fight import ending, forms, steps
from tracker.engine.inputs import Inputs

FIGHT_ACTIONS: tuple[AnyAction, ...] = (
    Action("fight", "Fight", steps.Start, steps.start, forms.start, "campaign", verbs=("initiative",)),
    Action("foes", "Foes", characters.AddFoes, characters.add, forms.foes, "campaign", verbs=("foe",)),
    Action(
        "next_turn",
        "Next turn",
        Inputs,
        steps.next_turn,
        forms.next_turn,
        "campaign",
        unavailable=steps.without_a_fight,
    ),
    Action("down", "Down", steps.Down, steps.set_down, forms.down, "each", unavailable=steps.without_a_fight),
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
