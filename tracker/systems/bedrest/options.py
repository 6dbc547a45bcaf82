"""What a table can rule otherwise in Days of Rest."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from tracker.engine import campaign
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.form import Form
from tracker.engine.values import Flag, Names, Positive

MinorRule: TypeAlias = Literal["by_end", "flat"]

_MINOR_RULES = (Option("by_end", "A few HP a day"), Option("flat", "In a fixed time"))
_MINOR_RULES_EXPLAINED = {
    "by_end": "Half of End in HP each day; untreated, every third day.",
    "flat": "All in 2 days; 5 if untreated, 1 after a Total success.",
}


class Options(campaign.Options):
    minor_rule: MinorRule = "by_end"
    scratch_restarts: Flag = True
    serious_from: Positive = 2
    status_names: Annotated[Names, Field(min_length=2)] = (
        "Healthy",
        "Hurt",
        "Wounded",
        "Badly wounded",
        "Near death",
    )

    def status(self, levels: int) -> str:
        """The name for so many levels below healthy. The last name serves for all that lie beyond it."""
        return self.status_names[min(levels, len(self.status_names) - 1)]


def minor_ruling(form: Form, options: Options) -> None:
    rule = form.choice("minor_rule", "Minor injuries heal", _MINOR_RULES, options.minor_rule, buttons=True)
    form.say("Minor injuries heal", rule)
    form.say(Text(_MINOR_RULES_EXPLAINED[rule.value], "muted"))


def options_form(form: Form, options: Options) -> None:
    minor_ruling(form, options)
    form.say(form.tick("scratch_restarts", "A scratch restarts healing too", options.scratch_restarts))
    serious = form.number("serious_from", "Serious from", options.serious_from)
    form.say("Seriously wounded means", serious, "levels or more")
    form.say(
        "From healthy down",
        form.words("status_names", "Status names", options.status_names)._replace(width=44),
    )
