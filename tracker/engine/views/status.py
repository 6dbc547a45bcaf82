"""The campaign as `status --json` prints it. Keys may be added; none is ever removed or changes meaning."""

from tracker.engine.api.system import AnySystem
from tracker.engine.api.working_campaign import AnyGame, Game
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.values import Json
from tracker.engine.model.campaign import Campaign, Character
from tracker.engine.simulation.counters import count_of
from tracker.engine.simulation.fight.order import combatants, is_down
from tracker.engine.simulation.reminders import every_reminder
from tracker.engine.views.forecast import forecast


def status(system: AnySystem, campaign: Campaign) -> dict[str, Json]:
    game: AnyGame = Game(system, campaign)
    under_way = [work for work in campaign.work if work.begun and work.end > game.now]
    busy = {person for work in under_way for person in (*work.workers, *work.helpers)}
    return {
        "name": campaign.name,
        "rules": system.id,
        "now": plain_time(game.now),
        "date": game.calendar.day(game.now),
        "weekday": game.calendar.weekday(game.now) or None,
        "prompts": [
            {"kind": prompt.kind, "who": prompt.who and game.party[prompt.who].given_name, "id": prompt.id}
            | ({"text": prompt.text} if prompt.text else {})
            for prompt in campaign.prompts
        ],
        "fight": _fight(game),
        "party": [_character(game, sheet, busy=sheet.id in busy) for sheet in campaign.party],
        "work": [
            {
                "id": work.id,
                "kind": work.kind,
                "who": [game.person(person).given_name for person in work.workers],
                "start": plain_time(work.start),
                "end": plain_time(work.end),
            }
            for work in campaign.work
        ],
        "reminders": [
            {
                "id": one.id,
                "text": one.name,
                "who": who and game.party[who].given_name,
                "at": game.timer_fact(game.party[who], one.due_at) if who else plain_time(one.due_at),
            }
            for who, one in every_reminder(game)
        ],
        "counters": {one.name: one.value for one in game.counters if not one.each},
        **system.shared_facts(game),
    }


def _fight(game: AnyGame) -> dict[str, Json] | None:
    if game.fight is None:
        return None
    return {
        "round": game.fight.round,
        "turn": game.fight.turn and game.party[game.fight.turn].given_name,
        "order": [sheet.given_name for sheet in combatants(game)],
    }


def _character(game: AnyGame, sheet: Character, *, busy: bool) -> dict[str, Json]:
    fit_at = forecast(game, sheet).fit_at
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
        "down": is_down(game, sheet),
        "fit_at": None if fit_at is None else plain_time(fit_at),
        "marks": [mark.name for mark in sheet.marks],
        "active_conditions": [
            {"id": one.id, "name": one.name, "ends_at": game.timer_fact(sheet, one.ends_at)}
            for one in sheet.active_conditions
        ],
        "counters": {one.name: count_of(one, sheet) for one in game.counters if one.each},
        **{key: value for pool in game.system.pools for key, value in pool.facts(sheet).items()},
        **game.system.facts(game, sheet),
    }
