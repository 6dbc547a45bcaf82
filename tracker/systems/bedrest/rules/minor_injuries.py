"""Plain harm and healing, such as a poison's. They are minor HP, and restart nothing."""

from tracker.systems.bedrest.model import MAX_MINOR, SCRATCH, Game, Sheet, Wound
from tracker.systems.bedrest.rules.recovery import healed_to
from tracker.systems.bedrest.rules.rest import rest_settled


def harm(game: Game, sheet: Sheet, amount: int, at: int) -> Sheet:
    """One unchecked scratch gathers it all, so that a long poisoning is a single wound."""
    with rest_settled(game, sheet.id) as sheet:
        scratches = [one for one in sheet.unchecked if not (one.levels or one.hidden) and one.name == SCRATCH]
        minor = min(amount + (scratches[-1].minor if scratches else 0), MAX_MINOR)
        wound = scratches[-1] if scratches else Wound(id=game.new_id("i"), name=SCRATCH, at=at, minor=minor)
        game.put(sheet.with_injury(wound.but(minor=minor, first_minor=max(wound.first_minor, minor))))
    return game.party[sheet.id]


def heal(game: Game, sheet: Sheet, amount: int) -> Sheet:
    """The oldest minor HP go first. Only rest gives a level back."""
    with rest_settled(game, sheet.id) as sheet:
        wounds = {wound.id: wound for wound in sheet.injuries}
        for wound in sorted(sheet.injuries, key=lambda wound: wound.at):
            left, amount = max(wound.minor - amount, 0), max(amount - wound.minor, 0)
            wounds[wound.id] = (
                wound.but(minor=left) if left else wound.but(minor=0, half_healed=False, minor_days=0)
            )
        game.put(healed_to(sheet, wounds, sheet.days_rested, game.now))
    return game.party[sheet.id]
