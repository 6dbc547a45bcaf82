"""The icon beside a line of the journal. It goes by the step that wrote the line, and by what that did."""

from tracker.engine.api.system import System
from tracker.engine.base.icons import Icon, icon_for
from tracker.engine.base.values import Tone
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Entry

_STEPS = {
    Icon.NOTE: "note correct amend rename option calendar template",
    Icon.PERSON: "add add_party foes",
    Icon.CLOSE: "remove interrupt end_condition end_reminder",
    Icon.REMINDER: "remind",
    Icon.GRIP: "fight",
    Icon.FLAG: "end_fight game_night",
    Icon.TURN: "next_turn turn",
    Icon.SCAR: "mark",
    Icon.DICE: "count counter",
}
_BY_STEP = {step: icon for icon, steps in _STEPS.items() for step in steps.split()}


def entry_icon(system: System, campaign: Campaign, entry: Entry) -> tuple[Icon, Tone]:
    if entry.action in _BY_STEP:
        return _BY_STEP[entry.action], "muted"
    if entry.rest or entry.action in system.rests:
        return Icon.REST, "info"
    if entry.action in (system.injuries.action, "condition") and len(entry.about) > 1:
        otherwise = Icon.CONDITION if entry.action == "condition" else Icon.INJURY
        return icon_for(_without_names(campaign, entry), otherwise), "warning"
    for tone, _ in entry.lines:
        if tone in ("good", "danger"):
            return Icon.STABLE if tone == "good" else Icon.BLOOD, tone
    return (Icon.CARE, "info") if entry.about and entry.action != "advance" else (Icon.CLOCK, "muted")


def _without_names(campaign: Campaign, entry: Entry) -> str:
    """Its words, less the names of characters: somebody called Frost need not be frostbitten."""
    text = entry.text if isinstance(entry.text, str) else " ".join(map(str, entry.text))
    for sheet in campaign.party:
        if sheet.id in entry.about:
            text = text.replace(sheet.name, "")
    return text[:200]
