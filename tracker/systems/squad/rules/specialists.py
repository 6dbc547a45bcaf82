"""Who may act as a Medic or an Engineer, in the squad or from outside it."""

from collections.abc import Container
from typing import Literal

from tracker.engine.api.working_campaign import find, matching
from tracker.engine.base.durations import HOUR
from tracker.engine.base.prose import format_in_words
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Json, Name, Path, Ref
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import Line
from tracker.systems.squad.jobs import Job
from tracker.systems.squad.model import Crew, Specialist, WorkingCampaign, with_replaced
from tracker.systems.squad.sheet import Engineer, Medic, Sheet, Training

_SKILLS = {"medic": ("tier", "rank"), "engineer": ("quick_repair",)}


class EditSpecialist(Inputs, Training):
    specialist: Ref | None = None
    name: Name | None = None
    remove: Flag = False


def participant(state: WorkingCampaign, ref: str, squad: Container[str], field: Path) -> Sheet:
    """A soldier who is taking part."""
    sheet = state.character(ref, field)
    if sheet.id not in squad:
        raise Refusal(f"{sheet.name} is not taking part.", field)
    return sheet


def _helper(
    state: WorkingCampaign, given: Json, role: Literal["medic", "engineer"], squad: Container[str], at: Path
) -> Crew:
    """Find or create the helper. An outsider's skills may be given beside their name, or nested under the role."""
    if isinstance(given, dict) and role not in given:
        known = matching(state.campaign.outsiders, str(given.get("name", "")).strip())
        skills = dict(getattr(known[0], role) or ()) if known else {}
        skills |= {key: value for key, value in given.items() if key in _SKILLS[role]}
        given = {key: value for key, value in given.items() if key not in skills} | {role: skills}
    person = state.helper(given, Specialist, at)
    return participant(state, person.id, squad, at) if isinstance(person, Sheet) else person


def warn_if_down(state: WorkingCampaign, person: Crew, deed: str) -> None:
    """The game does not say what a soldier at 0 HITS can do, so that is left to the GM."""
    if isinstance(person, Sheet) and not person.hits:
        state.warn(f"{person.name} {deed} at 0 HITS.")


def acting_medic(state: WorkingCampaign, given: Json, squad: Container[str], at: Path) -> tuple[Crew, Medic]:
    person = _helper(state, given, "medic", squad, at)
    state.require(person.medic, f"{person.name} is not a Medic.", at)
    warn_if_down(state, person, "acts as a Medic")
    return person, person.medic or Medic()


def acting_engineer(
    state: WorkingCampaign, given: Json, squad: Container[str], at: Path
) -> tuple[Crew, Engineer]:
    person = _helper(state, given, "engineer", squad, at)
    state.require(person.engineer, f"{person.name} is not an Engineer.", at)
    warn_if_down(state, person, "acts as an Engineer")
    return person, person.engineer or Engineer()


def log_job(state: WorkingCampaign, job: Job, deed: str, *lines: Line | None) -> None:
    """Journal an Engineer's job under the owner of the gear, whose numbers it changes."""
    engineer = job.by or job.who
    state.log(f"{state.person(engineer).name} {deed}.", *lines, about=[job.who, engineer])


def one_every(seconds: int) -> str:
    return "one an hour" if seconds == HOUR else f"one every {format_in_words(seconds).removeprefix('a ')}"


def roles(person: Training) -> list[str]:
    told = [f"Medic Tier {person.medic.tier}, Rank {person.medic.rank}"] if person.medic else []
    if person.engineer:
        told.append("Engineer with Quick Repair" if person.engineer.quick_repair else "Engineer")
    return told


def edit_specialist(state: WorkingCampaign, step: EditSpecialist) -> None:
    known = state.campaign.outsiders
    old = find(known, step.specialist, "outside specialist", "specialist") if step.specialist else None
    if step.remove:
        _forget(state, old)
        return
    given = step.model_dump(include=step.model_fields_set & {"name", "medic", "engineer"})
    new = state.read(Specialist, {**(dict(old) if old else {"id": state.new_id("h")}), **given})
    if any(other.id != new.id for other in matching(known, new.name)):
        raise Refusal(f"There is already an outside specialist called {new.name}.", "name")
    if not roles(new):
        raise Refusal("Say whether they are a Medic or an Engineer.", "medic", "missing")
    state.change(outsiders=with_replaced(known, new))
    state.log(f"{new.name} can be called on: {'; '.join(roles(new))}.", about=[new])


def _forget(state: WorkingCampaign, person: Specialist | None) -> None:
    if person is None:
        raise Refusal("Say whom to remove.", "specialist", "missing")
    if any(job.by == person.id for work in state.campaign.work for job in work.jobs):
        raise Refusal(f"{person.name} still has work to finish.", "specialist")
    state.change(outsiders=tuple(other for other in state.campaign.outsiders if other.id != person.id))
    state.log(f"{person.name} can no longer be called on.", about=[person])
