"""The campaign as `status --json` prints it. Keys may be added; none is ever removed or changes meaning."""

from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.values import Json
from tracker.engine.model.campaign import Campaign, Character
from tracker.engine.simulation.counters import count_of
from tracker.engine.simulation.fight.order import combatants, is_down
from tracker.engine.simulation.reminders import every_reminder
from tracker.engine.views.character_view import character_view
from tracker.engine.views.conditions import condition_facts
from tracker.engine.views.forecast import forecast
from tracker.engine.views.ward import ailments


def status(system: System, campaign: Campaign) -> dict[str, Json]:
    state: WorkingCampaign = WorkingCampaign(system, campaign)
    under_way = [work for work in campaign.work if work.begun and work.end > state.now]
    busy = {person for work in under_way for person in (*work.workers, *work.helpers)}
    return {
        "name": campaign.name,
        "rules": system.info.id,
        "now": plain_time(state.now),
        "date": state.calendar.day(state.now),
        "weekday": state.calendar.weekday(state.now) or None,
        "prompts": [
            {"kind": prompt.kind, "who": prompt.who and state.party[prompt.who].given_name, "id": prompt.id}
            | ({"text": prompt.text} if prompt.text else {})
            for prompt in campaign.prompts
        ],
        "fight": _fight(state),
        "party": [_character(state, sheet, busy=sheet.id in busy) for sheet in campaign.party],
        "work": [
            {
                "id": work.id,
                "kind": work.kind,
                "who": [state.person(person).given_name for person in work.workers],
                "start": plain_time(work.start),
                "end": plain_time(work.end),
            }
            for work in campaign.work
        ],
        "reminders": [
            {
                "id": reminder.id,
                "text": reminder.name,
                "who": who and state.party[who].given_name,
                "at": state.timer_fact(state.party[who], reminder.due_at)
                if who
                else plain_time(reminder.due_at),
            }
            for who, reminder in every_reminder(state)
        ],
        "counters": {counter.name: counter.value for counter in state.counters if not counter.each},
        **system.shared.facts(state),
    }


def _fight(state: WorkingCampaign) -> dict[str, Json] | None:
    if state.fight is None:
        return None
    return {
        "round": state.fight.round,
        "turn": state.fight.turn and state.party[state.fight.turn].given_name,
        "order": [sheet.given_name for sheet in combatants(state)],
    }


def _body(state: WorkingCampaign, sheet: Character) -> list[dict[str, Json]]:
    """What the figure shows. It is empty for anyone who has no figure."""
    if not sheet.injuries and not sheet.marks:
        return []
    places = {ailment.id: ailment.regions for ailment in ailments(character_view(state, sheet))}
    return [
        {"name": injury.name, "regions": sorted(region.value for region in regions)}
        for injury in (*sheet.injuries, *sheet.marks)
        if (regions := places.get(injury.id))
    ]


def _character(state: WorkingCampaign, sheet: Character, *, busy: bool) -> dict[str, Json]:
    fit_at = forecast(state, sheet).fit_at
    return {
        "id": sheet.id,
        "name": sheet.given_name,
        "dead": sheet.dead,
        "busy": busy,
        "presence": sheet.presence,
        "group": sheet.group,
        "secret": sheet.secret,
        "foe": sheet.foe,
        "initiative": sheet.initiative,
        "down": is_down(state, sheet),
        "fit_at": None if fit_at is None else plain_time(fit_at),
        "marks": [mark.name for mark in sheet.marks],
        "body": _body(state, sheet),
        "active_conditions": condition_facts(state, sheet),
        "counters": {counter.name: count_of(counter, sheet) for counter in state.counters if counter.each},
        **{key: value for pool in state.system.field_pools for key, value in pool.facts(sheet).items()},
        **state.system.sheets.facts(state, sheet),
    }
