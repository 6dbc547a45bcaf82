"""Plain harm and healing, such as a poison's. They are minor HP, and restart nothing."""

from tracker.systems.bedrest.model import MAX_MINOR, SCRATCH, Sheet, WorkingCampaign, Wound
from tracker.systems.bedrest.rules.recovery import with_wounds_replaced
from tracker.systems.bedrest.rules.rest import rest_settled


def harm(state: WorkingCampaign, sheet: Sheet, amount: int, at: int, name: str = SCRATCH) -> Sheet:
    """Add minor HP to the latest untreated wound of that name, so that a long poisoning makes only one."""
    with rest_settled(state, sheet.id) as sheet:
        grazes = [wound for wound in sheet.unchecked if not (wound.levels or wound.hidden)]
        earlier = [wound for wound in grazes if wound.name == name] or _left_unnamed(sheet, grazes)
        minor = min(amount + (earlier[-1].minor if earlier else 0), MAX_MINOR)
        wound = earlier[-1] if earlier else Wound(id=state.new_id("i"), name=name, at=at, minor=minor)
        state.put(
            sheet.with_injury(
                wound.replace(name=name, minor=minor, first_minor=max(wound.first_minor, minor))
            )
        )
    return state.party[sheet.id]


def _left_unnamed(sheet: Sheet, grazes: list[Wound]) -> list[Wound]:
    """The scratches that the only harmful condition made while it was secret, or in a campaign of format 2."""
    if sum(bool(condition.damage) for condition in sheet.active_conditions) != 1:
        return []
    return [wound for wound in grazes if wound.name == SCRATCH and f".{sheet.id}." in wound.id]


def heal(state: WorkingCampaign, sheet: Sheet, amount: int) -> Sheet:
    """The oldest minor HP go first. Only rest gives a level back."""
    with rest_settled(state, sheet.id) as sheet:
        wounds = {wound.id: wound for wound in sheet.injuries}
        for wound in sorted(sheet.injuries, key=lambda wound: wound.at):
            left, amount = max(wound.minor - amount, 0), max(amount - wound.minor, 0)
            wounds[wound.id] = (
                wound.replace(minor=left) if left else wound.replace(minor=0, half_healed=False, minor_days=0)
            )
        state.put(with_wounds_replaced(sheet, wounds, sheet.days_rested, state.now))
    return state.party[sheet.id]
