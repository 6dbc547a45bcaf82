"""Harming, healing and setting: all that moves a pool or a number."""

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Path
from tracker.engine.model.journal import Line, because, moved
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.outline import usual
from tracker.systems.rulebook.runtime import injury_effects
from tracker.systems.rulebook.runtime.answer_source import RESULT, Asked, Share
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.limits import note_harm
from tracker.systems.rulebook.runtime.model import Context, Injury, PendingChange, Task
from tracker.systems.rulebook.runtime.numbers import LastingNumbers, bounded
from tracker.systems.rulebook.runtime.run import Run, spend
from tracker.systems.rulebook.runtime.shared_pools import share_out
from tracker.systems.rulebook.runtime.situation import Situation


def _whose(run: Run, context: Context, *, healer: bool) -> Run | None:
    """The run for the person whom the effect lands on. None for an outsider, who has no sheet."""
    if not healer or context.healer == run.person:
        return run
    return (
        Run(run.state, context.healer, run.doers, ago=run.ago, origin=run.origin)
        if context.healer in run.state.party
        else None
    )


def _rejoin(run: Run, other: Run) -> None:
    if other is not run:
        other.go()
        run.lines += ((line[0], f"{other.sheet.name}: {line[1]}") for line in other.lines if line)
        run.about |= {other.person: other.sheet, **other.about}
        run.harmed += other.harmed


def strike(run: Run, task: Task, path: Path, effect: effects.Harm | effects.Heal) -> Context:
    harms, context = isinstance(effect, effects.Harm), task.context
    refs = [
        context.pool if ref == "pool" else ref
        for ref in (effect.harm if isinstance(effect, effects.Harm) else effect.heal)
    ]
    pools = run.rules.pools_in(refs)
    purpose = run.rules.pools[pools[-1]].label if pools else "the harm"
    fills = bool(pools) and run.rules.pools[pools[-1]].rule.harm_fills
    amount, arithmetic = run.worked(
        task,
        (*path, "by"),
        purpose,
        high_is_good=not harms,
        unit=purpose if fills else "damage" if harms else "healing" if context.pool in pools else purpose,
    )
    harms, amount = harms or amount < 0, max(amount, 0) if harms else abs(amount)
    if isinstance(effect, effects.Harm) and effect.armor and not run.origin.is_tick:
        amount, arithmetic = _less_armor(run, task, path, amount, arithmetic)
    landed = excess = 0
    on_healer = effect.healer and not set(pools) <= set(run.rules.shared)
    if amount and (whose := _whose(run, context, healer=on_healer)):
        told = len(whose.lines)
        if effect.how == "split":
            landed, excess = _split(run, task, refs, amount, harms=harms)
        elif effect.how == "evenly":
            landed, excess = _deal_evenly(whose, pools, amount, harms=harms)
        else:
            landed, excess = _deal(whose, pools, amount, harms=harms, each=effect.how == "each")
        if any(whose.lines[told:]):
            whose.lines.append(arithmetic)
        _rejoin(run, whose)
    return context.replace(
        values=context.values | {"last.amount": landed, "last.excess": min(excess, 10**12)}
    )


def _less_armor(
    run: Run, task: Task, path: Path, amount: int, arithmetic: Line | None
) -> tuple[int, Line | None]:
    armor = run.worked(task, (*path, "armor"), "armor")[0]
    if not armor:
        return amount, arithmetic
    harm = max(amount - armor, 0)
    return harm, because(f"{arithmetic[1] if arithmetic else f'{amount} damage'}, −{armor} for armor")


def deal(run: Run, pool: str, amount: int, *, harms: bool) -> None:
    """Plain harm or healing, where the rulebook has no action for it."""
    _land(run, pool, amount, amount, harms=harms)


def set_track(run: Run, pool: str, level: int) -> None:
    """Raise the track to that level as harm would, or lower it whatever blocks its healing."""
    if (rise := level - run.numbers[pool]) > 0:
        deal(run, pool, rise, harms=True)
    else:
        _move(run, pool, run.numbers.within(pool, level))


def _deal(run: Run, pools: tuple[str, ...], amount: int, *, harms: bool, each: bool) -> tuple[int, int]:
    landed = 0
    for pool in pools:
        if share := amount if each else amount - landed:
            landed += _land(run, pool, share, amount, harms=harms)
    return landed, amount * (len(pools) if each else 1) - landed


def _deal_evenly(run: Run, pools: tuple[str, ...], amount: int, *, harms: bool) -> tuple[int, int]:
    """What one pool cannot take goes to the others. Odd points go to those with the most room."""
    rooms = {
        pool: run.numbers.room(pool, harms=harms) if harms or not _blocker(run, pool) else 0 for pool in pools
    }
    shares, left = dict.fromkeys(pools, 0), amount
    for place, pool in enumerate(sorted(pools, key=lambda pool: (rooms[pool], -pools.index(pool)))):
        shares[pool] = min(rooms[pool], left // (len(pools) - place))
        left -= shares[pool]
    landed = sum(_land(run, pool, share, amount, harms=harms) for pool, share in shares.items() if share)
    return landed, amount - landed


def _blocker(run: Run, key: str) -> Injury | None:
    """An injury that keeps the pool from healing."""
    blocked = {f"heal.{key}", f"heal.{run.rules.pools[key].group}"}
    return next(
        (injury for injury in run.sheet.injuries if blocked.intersection(run.rules.stage_of(injury).blocks)),
        None,
    )


def _land(run: Run, key: str, share: int, amount: int, *, harms: bool) -> int:
    """Returns how much of the share the pool took."""
    spend(run.state, 10 + len(run.sheet.injuries))
    pool, before = run.rules.pools[key], run.numbers[key]
    taken = min(share, run.numbers.room(key, harms=harms))
    if not harms and taken and (injury := _blocker(run, key)):
        run.lines.append(because(f"{run.rules.title_of(injury)} keeps {pool.label} from healing."))
        run.about[injury.id] = injury
        return 0
    _move(run, key, before + (taken if harms == pool.rule.harm_fills else -taken))
    values = {
        "amount": amount,
        "lost" if harms else "gained": taken,
        "excess": share - taken,
        "before": before,
    }
    if run.rules.book.triggers:
        run.blows.append(PendingChange(verb="harm" if harms else "heal", pool=key, values=values))
    if harms and not pool.rule.is_resource:
        run.harmed.append(run.person)
        note_harm(run.state, run.person, run.now, run.origin, key)
    return taken


def _move(run: Run, key: str, to: int) -> None:
    pool, before = run.rules.pools[key], run.numbers[key]
    if to != before:
        run.state.put(run.sheet.with_value(key, to))
        if pool.rule.shared:
            share_out(run.state, key, to)
        run.lines.append(moved(pool.label, before, to, up_is_good=not pool.rule.harm_fills))
        injury_effects.settle(run, limits=key in run.rules.drivers)


def _split(run: Run, task: Task, refs: list[str], amount: int, *, harms: bool) -> tuple[int, int]:
    rules = run.rules
    shares = [
        Share(key, rules.pools[key].label, run.numbers.room(key, harms=harms)) for key in rules.pools_in(refs)
    ]
    for kind in rules.kinds_in(ref for ref in refs if not rules.pools_in([ref])):
        if (worth := run.numbers.whole(("injuries", kind, "absorbs"))) > 0:
            shares.append(
                Share(kind, rules.injuries[kind], injury_effects.room_for(run, kind, task.context), worth)
            )
    if not any(share.room for share in shares):
        run.supply.claim("split")
        return 0, amount
    text = f"say where the {amount} harm goes"
    if not run.supply.claim("split"):
        raise Asked(text)
    if (split := run.supply.split(amount, shares, own=task.own)) is None:
        raise Asked(text, Refusal(f"Say how the {amount} is split.", (*RESULT, "split"), "missing"))
    landed = 0
    for share in shares:
        part = split.get(share.key, 0)
        if part and not share.worth:
            landed += _land(run, share.key, part, amount, harms=harms)
        for _ in range(part if share.worth else 0):
            injury_effects.suffer(run, share.key, task.context)
            landed += share.worth
    return min(landed, amount), max(amount - landed, 0)


def set_value(run: Run, task: Task, path: Path, effect: effects.Set) -> None:
    key, context = effect.set, task.context
    if key in ("pool", "max_pool"):
        key = key.removesuffix("pool") + context.pool
    purpose = run.rules.scopes.sheet.get(key, context.cause or key)
    values = _unmodified(run, context, key, healer=effect.healer)
    value, arithmetic = run.worked(task, (*path, "to"), purpose, values=values)
    if not (whose := _whose(run, context, healer=effect.healer and key not in run.rules.shared)):
        return
    told = len(whose.lines)
    if key in run.rules.pools:
        _move(whose, key, whose.numbers.within(key, value))
    elif key.startswith("injury."):
        _set_on_injury(run, context, key.removeprefix("injury."), value)
    elif key in run.rules.scopes.sheet:
        gain = bounded(value) - whose.numbers.base(key)
        _set_on_sheet(whose, key, bounded(value))
        if effect.raises_pool and gain > 0:
            pool = key.removeprefix("max_")
            _move(whose, pool, whose.numbers.within(pool, whose.numbers[pool] + gain))
    # A pool that is only counted down or up has said so in its own line.
    formula = run.rules.formulas[(*path, "to")]
    is_plain = key in run.rules.pools and key in formula.names and not formula.rolls
    if any(whose.lines[told:]) and not is_plain:
        whose.lines.append(arithmetic)
    _rejoin(run, whose)


def _unmodified(run: Run, context: Context, key: str, *, healer: bool) -> Situation:
    """The values that a formula reads when its result is stored under that key."""
    owner = run.state.party.get((context.healer or "") if healer else run.person)
    if owner is None or key in run.rules.pools:
        return run.situation(context)
    numbers = LastingNumbers(run.rules, owner, key)
    return run.situation(
        context, numbers if owner.id == run.person else None, numbers if owner.id == context.healer else None
    )


def _changed(label: str, before: str, after: str) -> Line | None:
    return None if before == after else ("plain", f"{label} {before} → {after}")


def _set_on_sheet(run: Run, key: str, number: int) -> None:
    if entry := run.rules.book.numbers.get(key):
        slot = Slot.at(run.rules, ("numbers", key), entry, run.numbers)
        value, before = slot.nearest(number), run.sheet.values.get(key, usual(entry))
        run.lines.append(_changed(slot.label, slot.shown(before), slot.shown(value)))
    else:
        value = number
        run.lines.append(moved(f"Max {run.rules.pools[key[4:]].label}", run.numbers.base(key), number))
    run.state.put(run.sheet.with_value(key, value))
    injury_effects.settle(run)


def _set_on_injury(run: Run, context: Context, key: str, number: int) -> None:
    if (injury := run.sheet.injury(context.injury)) and (entry := run.rules.kind_of(injury).numbers.get(key)):
        slot = Slot.at(run.rules, ("injuries", injury.kind, "numbers", key), entry, run.numbers)
        value, before = slot.nearest(number), injury.numbers.get(key, usual(entry))
        run.put(injury.replace(numbers=injury.numbers | {key: value}))
        run.lines.append(_changed(f"{injury.name}: {slot.label}", slot.shown(before), slot.shown(value)))
