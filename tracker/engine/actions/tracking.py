"""The actions for conditions, reminders and counters."""

from tracker.engine.actions import condition_forms, conditions, counting, reminding
from tracker.engine.api.action import Action, AnyAction

TRACKING_ACTIONS: tuple[AnyAction, ...] = (
    Action(
        "condition", "Add a condition", conditions.Give, conditions.give, condition_forms.give, "each", "Q"
    ),
    Action(
        "end_condition",
        "End a condition",
        conditions.End,
        conditions.end,
        condition_forms.end,
        "each",
        unavailable=condition_forms.none_to_end,
    ),
    Action(
        "forget_condition",
        "Forget a condition",
        conditions.Forget,
        conditions.forget,
        condition_forms.forget,
        "campaign",
        unavailable=condition_forms.none_known,
    ),
    Action("remind", "Reminder", reminding.Remind, reminding.remind, reminding.remind_form, "campaign", "Y"),
    Action(
        "end_reminder",
        "End a reminder",
        reminding.EndReminder,
        reminding.end_reminder,
        reminding.end_reminder_form,
        "campaign",
        unavailable=reminding.none_set,
    ),
    Action(
        "counter",
        "Make a counter",
        counting.SetCounter,
        counting.set_counter,
        counting.counter_form,
        "campaign",
    ),
    Action(
        "count",
        "Count",
        counting.Count,
        counting.count,
        counting.count_form,
        "campaign",
        unavailable=counting.none_kept,
    ),
    Action(
        "remove_counter",
        "Remove a counter",
        counting.RemoveCounter,
        counting.remove_counter,
        counting.remove_counter_form,
        "campaign",
        unavailable=counting.none_kept,
    ),
)
