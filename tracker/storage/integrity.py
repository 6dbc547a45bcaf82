"""Checks across a campaign's fields, such as that each id leads somewhere. Only a hand edit can fail them."""

from collections.abc import Container, Iterator
from contextlib import contextmanager

from tracker.engine.api.pool import Revision
from tracker.engine.api.system import System
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_CHARACTERS, MAX_LIST, Json, Model, Path
from tracker.engine.base.wording import quoted
from tracker.engine.model.campaign import Campaign, Character, Work
from tracker.engine.model.tracked import NUMBERED_APART


def check_integrity(system: System, campaign: Campaign) -> None:
    """Raises a Refusal whose field is the place in the file."""
    for key, limit, what in (("party", MAX_CHARACTERS, "characters"), ("work", MAX_LIST, "bookings")):
        if len(getattr(campaign, key)) > limit:
            raise Refusal(f"A campaign holds at most {limit:,} {what}.", ("campaign", key))
    with _located_at("campaign", "options"):
        campaign.options.check()
    with _located_at("campaign"):
        system.models.check(campaign)
    ids = _unique_ids(campaign)
    party = {sheet.id: sheet for sheet in campaign.party}
    people = party.keys() | {outsider.id for outsider in campaign.outsiders}
    for index, sheet in enumerate(campaign.party):
        _check_sheet(system, sheet, ("campaign", "party", index))
    for index, work in enumerate(campaign.work):
        _check_work(work, party, people, ("campaign", "work", index))
    _check_injuries_worked_on(campaign, party, ids)
    _check_prompts(campaign, party)
    _check_fight(campaign, party)


@contextmanager
def _located_at(*at: str | int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.reason, (*at, *refusal.field)) from None


def _parts(model: Model, at: Path) -> Iterator[tuple[dict[str, Json], Path]]:
    """The fields and the place of everything that is listed in the model, at any depth."""
    for key, value in vars(model).items():
        if isinstance(value, tuple) and value and isinstance(value[0], Model):
            for index, part in enumerate(value):
                yield vars(part), (*at, key, index)
                yield from _parts(part, (*at, key, index))


def _serial(name: str) -> int:
    """The number in an id that `WorkingCampaign.new_id` could have made, or 0."""
    _, dash, number = name.rpartition("-")
    return int(number) if dash and number.isdecimal() else 0


def _unique_ids(campaign: Campaign) -> set[str]:
    seen = set()
    for fields, at in _parts(campaign, ("campaign",)):
        if (name := fields.get("id")) is None:
            continue
        if name in seen:
            raise Refusal(f"The id {quoted(name)} is used twice.", (*at, "id"))
        seen.add(name)
        kind, _, number = name.partition(".")
        if kind in NUMBERED_APART and number.isdecimal() and int(number) >= campaign.next_serial:
            reason = f"It must be above {number}, or the id {quoted(name)} would be given out again."
            raise Refusal(reason, ("campaign", "next_serial"))
        if _serial(name) >= campaign.next_id:
            reason = f"It must be above {_serial(name)}, or the id {quoted(name)} would be given out again."
            raise Refusal(reason, ("campaign", "next_id"))
    return seen


def _check_sheet(system: System, sheet: Character, at: Path) -> None:
    with _located_at(*at):
        system.revise(sheet, Revision(frozenset(type(sheet).model_fields), new=False))
    for index, injury in enumerate(sheet.healed):
        if injury.healed_at is None:
            raise Refusal(
                "A healed injury needs the time that it healed.", (*at, "healed", index, "healed_at")
            )


def _check_work(work: Work, party: dict[str, Character], people: Container[str], at: Path) -> None:
    if not work.workers:
        raise Refusal("Work needs at least one worker.", (*at, "workers"))
    for key, among in (("workers", people), ("helpers", people), ("excused", people), ("patients", party)):
        for index, person in enumerate(getattr(work, key)):
            _must_exist(person, among, "character", (*at, key, index))
    for place, person, may_be_outsider in work.mentions():
        _must_exist(person, people if may_be_outsider else party, "character", (*at, *place))
    if work.night >= work.nights:
        raise Refusal(f"It must be less than nights, which is {work.nights}.", (*at, "night"))


def _check_injuries_worked_on(campaign: Campaign, party: dict[str, Character], ids: Container[str]) -> None:
    for index, work in enumerate(campaign.work):
        if work.injury is None:
            continue
        # Work may outlast what it was booked for, such as a lasting mark that other work has since undone.
        gone_since = work.injury not in ids and 0 < _serial(work.injury) < campaign.next_id
        if not gone_since:
            sheets = [party[patient] for patient in work.patients]
            theirs = {part.id for sheet in sheets for part in (*sheet.injuries, *sheet.healed, *sheet.marks)}
            _must_exist(work.injury, theirs, "injury of the patient's", ("campaign", "work", index, "injury"))


def _check_prompts(campaign: Campaign, party: dict[str, Character]) -> None:
    booked = {work.id for work in campaign.work}
    for index, prompt in enumerate(campaign.prompts):
        at = ("campaign", "prompts", index)
        if prompt.kind != "reminder" or prompt.who is not None:
            _must_exist(prompt.who, party, "character", (*at, "who"))
        owner = party[prompt.who] if prompt.who else campaign
        if prompt.is_reminder:
            _must_exist(
                prompt.source, {reminder.id for reminder in owner.reminders}, "reminder", (*at, "source")
            )
        if prompt.kind == "result" or prompt.work is not None:
            _must_exist(prompt.work, booked, "work", (*at, "work"))
        if prompt.kind == "deadline" or prompt.injury is not None:
            injuries = {injury.id for injury in getattr(owner, "injuries", ())}
            _must_exist(prompt.injury, injuries, "open injury of that character's", (*at, "injury"))


def _check_fight(campaign: Campaign, party: Container[str]) -> None:
    if fight := campaign.fight:
        if len(set(fight.members)) < len(fight.members):
            raise Refusal("Somebody is in the fight twice.", ("campaign", "fight", "members"))
        for index, person in enumerate(fight.members):
            _must_exist(person, party, "character", ("campaign", "fight", "members", index))
        if fight.turn is not None:
            _must_exist(fight.turn, fight.members, "member of the fight", ("campaign", "fight", "turn"))


def _must_exist(name: str | None, among: Container[str], what: str, at: Path) -> None:
    if name is None:
        raise Refusal("An id is needed.", at)
    if name not in among:
        raise Refusal(f"No {what} has the id {quoted(name)}.", at)
