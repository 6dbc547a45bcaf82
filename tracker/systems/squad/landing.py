"""A break as the clock runs: its start, each finished hour, and its end, whether timely or not."""

from tracker.engine.journal import because
from tracker.systems.squad import healing, projects, workshop
from tracker.systems.squad.breaks import SHORTEST_LOCKDOWN
from tracker.systems.squad.healing import Terms
from tracker.systems.squad.jobs import Break, Care, Job, WeaponJob
from tracker.systems.squad.model import Game
from tracker.systems.squad.treatment import treat


def _terms(game: Game, work: Break) -> Terms:
    return healing.lockdown(work.length) if work.kind == "lockdown" else healing.stim_break(game.options)


def _can_land(job: Job) -> bool:
    return not isinstance(job, WeaponJob) or job.rolled


def scheduled(work: Break) -> Break:
    """With its checkpoint at the next job that can land before the end."""
    times = (work.due(job) for job in work.jobs if _can_land(job))
    return work.but(checkpoint=min((at for at in times if at is not None), default=None))


def begin(game: Game, work: Break) -> None:
    for person in work.workers:
        if work.kind == "lockdown":
            end_suppressions(game, person)
        else:
            game.put(game.party[person].but(patched=True))
    game.work[work.id] = scheduled(work)


def end_suppressions(game: Game, person: str) -> None:
    for wound in game.party[person].injuries:
        if wound.suppressed:
            sheet = game.put(game.party[person].with_injury(wound.but(suppressed=False)))
            text = f"As the Lockdown starts, the Bane of {sheet.name}'s {wound.name} is active again."
            game.log(text, about=[sheet, wound])


def _worked(game: Game, work: Break, job: Job) -> bool:
    due = work.due(job)
    return due is not None and due <= game.now


def land_hours(game: Game, work: Break) -> None:
    def lands(job: Job) -> bool:
        return _worked(game, work, job) and _can_land(job)

    done, regained = work.keeping(lands), dict(work.regained)
    awake = _terms(game, work)._replace(rest=0)
    for care in done.care:
        regained[care.who] = treat(game, awake, care)
    for job in done.weapon_work:
        workshop.work_on_weapon(game, job)
    game.work[work.id] = scheduled(work.keeping(lambda job: not lands(job)).but(regained=regained))


def finish(game: Game, work: Break) -> None:
    """Land all that waits for the end. An hour's job that is not done by now is lost."""
    game.log(f"The {work.title} ends.", about=work.workers)
    terms = _terms(game, work)
    at_the_end = {care.who: care for care in work.care if care.after is None}
    for sheet in sorted((game.party[person] for person in work.workers), key=lambda sheet: sheet.triage):
        treat(game, terms, at_the_end.get(sheet.id) or Care(who=sheet.id), work.regained.get(sheet.id, 0))
    for repair in work.repairs:
        workshop.repair(game, repair)
    for fitting in work.accessories:
        workshop.fit(game, fitting)
    if terms.is_lockdown:
        for person in work.workers:
            game.put(game.party[person].but(locks=(), patched=False))
        projects.count_toward_projects(game, work)
    _ask_for_rolls(game, work)


def cut_short(game: Game, work: Break) -> None:
    if not work.begun or all(game.party[person].dead for person in work.workers):
        return
    if work.kind == "stim_break":
        for person in work.workers:
            game.put(game.party[person].but(patched=False))
    elif game.now - work.start >= SHORTEST_LOCKDOWN:
        finish(game, work)
    else:
        nothing_else = because("Finished hours of work stand, and nothing else happens.")
        game.log("The Lockdown lasted less than 6 hours.", nothing_else, about=work.workers)
        _ask_for_rolls(game, work)


def _ask_for_rolls(game: Game, work: Break) -> None:
    workshop.ask_for_rolls(game, tuple(job for job in work.weapon_work if _worked(game, work, job)))
