"""One field has one name in every dialog of a game."""

from collections import defaultdict

import pytest

from tests.reports.parties import sample
from tests.table import SYSTEMS
from tracker.engine.entry.proposal import Proposal

_OF_EACH_STEP = {"amount", "by", "kind", "name", "takes", "text", "injury", "dice", "maximum", "shifts"}
_OF_EACH_STEP |= {"exhaustion", "psych", "lockdowns", "facility", "unconscious"}
"""Keys that steps use for different things: `amount` is damage in one, and healing in another."""


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_field_has_one_name_in_every_dialog(rules):
    table, names = sample(rules), defaultdict(dict)
    for action in table.system.actions:
        for sheet in table.campaign.party if action.scope in ("character", "each") else [None]:
            step = {"do": action.id, **({"who": sheet.id} if sheet else {})}
            for field in Proposal(table.system, table.campaign, step).form.fields:
                (key, *within), is_a_member = field.path, getattr(field, "member", None) is not None
                if within or is_a_member or key.startswith("_"):
                    continue  # a row's boxes are named for their row
                # The dialogs that make or change one kind of thing must agree even on those keys.
                family = "sheet" if action.id in ("add", "foes", "correct") else action.id
                family = "injury" if action.id in ("template", table.system.injuries.action) else family
                names[key, family if key in _OF_EACH_STEP else ""][field.label] = action.id

    assert {key: labels for key, labels in names.items() if len(labels) > 1} == {}
