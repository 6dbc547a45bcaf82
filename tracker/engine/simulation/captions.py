"""One-line captions for work and prompts."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.wording import capitalised, listed
from tracker.engine.model.campaign import Prompt, Work


def doing(state: WorkingCampaign, work: Work, person: str) -> str:
    """That person's part in the work: `Treating Ilse`, `Rest`."""
    others = listed((state.person(patient).name for patient in work.patients), most=3)
    if person in work.helpers:
        return f"Tending {others}"
    if person in work.workers and work.patients and person not in work.patients:
        return f"Treating {others}"
    return work.title


def work_line(state: WorkingCampaign, work: Work) -> str:
    """Work in a list or within a sentence: `Treatment for Ilse by Tam`, `Rest for Kit (night 1 of 3)`."""
    workers = listed((state.person(person).name for person in work.workers), most=3)
    patients = listed(
        (state.person(patient).name for patient in work.patients if patient not in work.workers), most=3
    )
    nights = f" (night {work.night + 1} of {work.nights})" if work.nights > 1 else ""
    people = " by ".join(filter(None, (patients, workers)))
    return f"{work.title} for {people}{nights}"


def whose_work(state: WorkingCampaign, alike: list[Work]) -> str:
    """Work of one title, within a sentence: `Rest for Kit and Tom`."""
    people = dict.fromkeys(person for work in alike for person in work.patients or work.workers)
    return f"{alike[0].title} for {listed((state.person(person).name for person in people), most=6)}"


def prompt_line(state: WorkingCampaign, prompt: Prompt) -> str:
    if prompt.work:
        return f"{work_line(state, state.work[prompt.work])} has ended. How did it go?"
    sentence = prompt.text if prompt.text.endswith((".", "!", "?", "…")) else f"{prompt.text}."
    if prompt.who is None:
        return capitalised(sentence)
    sheet = state.party[prompt.who]
    if prompt.text:
        return f"{sheet.name}: {sentence}"
    injury = next(injury for injury in sheet.injuries if injury.id == prompt.injury)
    cause = "" if state.system.injuries.knocks_out(injury) else f": {injury.name}"
    return f"Time has run out for {sheet.name}{cause}."
