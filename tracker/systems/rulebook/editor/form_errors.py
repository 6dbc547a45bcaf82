"""A fault as the forms tell it. The checker's mends speak of ids and keys, which only the text shows."""

import re

from tracker.systems.rulebook.editor.edited_rulebook import EditedRulebook
from tracker.systems.rulebook.format.fields import Fault

IN_THE_FORMS = {
    "Name one with “of”.": "Choose “Every injury of a kind” under ⋯.",
    "Count a story beat, or set clock = true.": "Count a story beat, or tick the clock under Title and time.",
    "Only “next” and “previous” go": "Only the next stage and the stage before go",
}
_SUGGESTION = re.compile("(?<=Did you mean “)[a-z0-9_]+(?=”)")


def in_the_forms(script: EditedRulebook, fault: Fault) -> Fault:
    path, reason = fault
    for in_the_text, plainly in IN_THE_FORMS.items():
        reason = reason.replace(in_the_text, plainly)
    if path in script.survey.scope_at:
        labels = script.survey.scopes.names(script.scope(path)).values.labels
        reason = _SUGGESTION.sub(lambda found: labels.get(found[0], found[0]), reason)
    return Fault(path, reason)
