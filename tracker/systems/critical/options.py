"""What a table can change."""

from tracker.engine import campaign
from tracker.engine.durations import HOUR
from tracker.engine.forms.form import Form
from tracker.engine.values import Flag

REST = 7 * HOUR
TREATABLE_FOR = HOUR
WITHOUT_SUPPLIES = -10


class Options(campaign.Options):
    caregiver_rests: Flag = False
    timer_runs_in_surgery: Flag = True


def surgery_ruling(form: Form, options: Options) -> None:
    form.say(
        form.tick(
            "timer_runs_in_surgery",
            "A death timer keeps running during surgery",
            options.timer_runs_in_surgery,
        )
    )


def options_form(form: Form, options: Options) -> None:
    surgery_ruling(form, options)
    form.say(form.tick("caregiver_rests", "A caregiver gets their own rest too", options.caregiver_rests))
