"""A rulebook's effects, timers and limits as a person would say them."""

from collections.abc import Iterable, Mapping

from tracker.engine.base.values import Path
from tracker.engine.base.wording import capitalised, listed
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.book import Ranged
from tracker.systems.rulebook.format.outline import (
    POOL_EVENTS,
    SPARED,
    counted_per_words,
    in_rounds,
    label,
    labels,
    repeats,
)
from tracker.systems.rulebook.format.survey import Survey

_RETIMED = {
    "shorter": "shorten {} by {}",
    "longer": "lengthen {} by {}",
    "to": "set {} to {}",
    "times": "multiply {} by {}",
}
_SHARED = {"each": "each", "evenly": "shared evenly", "split": "split as the GM chooses"}
MOMENTS = {"start": "as their turn starts", "end": "as their turn ends", "round": "as the round starts"}
VERDICTS = {"stay": "leaves it as it is", "end": "ends it", "lower": "lowers it", "raise": "raises it"}


def words(book: Survey, *path: str | int) -> str:
    """The formula or length at that path in words, or an empty string."""
    read = book.formulas.get(path) or book.lengths.get(path)
    return read.in_words() if read else ""


def pools(book: Survey, refs: Iterable[str]) -> list[str]:
    return [_pool_label(book, ref) for ref in refs]


def _pool_label(book: Survey, ref: str) -> str:
    """The label of a pool, a pool with parts, or an injury that absorbs harm."""
    if ref in book.pools:
        return book.pools[ref].label
    if ref in book.book.pools:
        return label(ref, book.book.pools[ref])
    return "that pool" if ref == "pool" else book.injuries[ref]


def injuries(book: Survey, refs: Iterable[str], last: str = "or") -> str:
    return listed((book.injuries[ref] for ref in refs), last)


def span(row: Ranged) -> str:
    return _span(row.least, row.most)


def _span(least: int | str | None, most: int | str | None) -> str:
    if least is None:
        return "any" if most is None else f"{most} or less"
    if most is None:
        return f"{least} or more"
    return str(least) if least == most else f"{least} to {most}"


def picked_by(book: Survey, path: Path, row: Ranged) -> str:
    """The range and the test of the row or outcome at that path, or nothing if it has neither."""
    least, most = words(book, *path, "from") or row.least, words(book, *path, "to") or row.most
    test = words(book, *path, "if")
    rolls = "" if least is None and most is None else _span(least, most)
    return ", ".join(filter(None, (rolls, test and f"if {test}")))


def timer_clause(book: Survey, path: Path) -> str:
    """Such as `Every 1 day, as long as HP > 0`."""
    at = book.timers[path].at or (
        "start" if repeats(path) and in_rounds(book.lengths[(*path, "time")]) else ""
    )
    test = words(book, *path, "if")
    time = f"{'Every' if repeats(path) else 'After'} {words(book, *path, 'time')}"
    return f"{time}{at and f', {MOMENTS[at]}'}{test and f', as long as {test}'}"


def modifies(book: Survey, path: Path, keys: Iterable[str]) -> str:
    return listed(f"{book.scopes.sheet[key]} by {words(book, *path, 'modifies', key)}" for key in keys)


def script(book: Survey, path: Path) -> list[str]:
    """A sentence for each effect in the list at that place."""
    return [effect_sentence(book, (*path, place), effect) for place, effect in enumerate(book.scripts[path])]


def effect_sentence(book: Survey, path: Path, effect: effects.Effect) -> str:
    text, test = _effect(book, path, effect), words(book, *path, "if")
    test = f"they have{test.removeprefix('has')}" if test.startswith("has ") else test
    text = f"If {test}: {text}" if test else capitalised(text)
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _given(book: Survey, path: Path, names: Mapping[str, str], keys: Iterable[str]) -> str:
    given = listed(f"{names[key]} {words(book, *path, 'with', key)}" for key in keys)
    return f", with {given}" if given else ""


def _effect(book: Survey, path: Path, effect: effects.Effect) -> str:
    by = words(book, *path, "by")
    whose = "the healer’s " if getattr(effect, "healer", False) else ""
    which = f"every {injuries(book, of, 'and')}" if (of := getattr(effect, "of", ())) else "it"
    here = " on that pool" if getattr(effect, "here", False) else ""
    which += here
    match effect:
        case effects.Harm(harm=refs) | effects.Heal(heal=refs):
            verb, names = "harm" if isinstance(effect, effects.Harm) else "heal", pools(book, refs)
            spent = book.pools_in(refs)
            if verb == "harm" and spent and all(book.pools[key].rule.is_resource for key in spent):
                verb = "lower" if not book.pools[spent[0]].rule.harm_fills else "raise"
            if armor := words(book, *path, "armor"):
                by = f"{by}, less {armor} against a blow"
            if effect.how == "in_order":
                return f"{verb} {whose}{', then '.join(names)}{',' if names[1:] else ''} by {by}"
            how = _SHARED[effect.how]
            return f"{verb} {whose}{listed(names)} by {by}, {how}"
        case effects.Set():
            names_here = book.scopes.names(book.scope_at[(*path, "to")]).values.labels
            follows = ", and raise its pool with it" if effect.raises_pool else ""
            return f"set {whose}{names_here[effect.set]} to {words(book, *path, 'to')}{follows}"
        case effects.Add():
            numbers = labels(book.book.injuries[effect.add.partition(".")[0]].numbers)
            called = f" called {effect.name}" if effect.name else ""
            noted = f" ({effect.effect})" if effect.effect else ""
            return (
                f"add {book.injuries[effect.add]}{called}{noted}{_given(book, path, numbers, effect.given)}"
            )
        case effects.Move(stage="next" | "previous"):
            way, far = "on" if effect.stage == "next" else "back", f"({by}) stages" if by else "a stage"
            return f"move {which} {way} by {far}"
        case effects.Move():
            kind = (book.kinds_in(effect.of) or book.scope_at[path[:-1]].kinds)[0]
            return f"move {which} to {label(effect.stage, book.stage(kind, effect.stage))}"
        case effects.End():
            most = words(book, *path, "most")
            return f"end {which}{f', {most} at most' if most else ''}"
        case effects.Retime(retime="restart"):
            return f"start the timers of {which} afresh"
        case effects.Retime():
            return _RETIMED[effect.retime].format("its time" if which == "it" else f"the time of {which}", by)
        case effects.Run():
            inputs = labels(book.book.actions[effect.run].inputs)
            return f"do {book.action_label(effect.run)}{_given(book, path, inputs, effect.given)}"
        case effects.LookUp():
            name = label(effect.table, book.book.tables[effect.table])
            given = _given(book, path, labels(book.book.tables[effect.table].inputs), effect.given)
            return f"look up {by} on {name}{given}" if by else f"roll on {name}{given}"
        case effects.Check():
            return _check(book, path, effect)
        case effects.Each():
            are_pools = book.are_pools(effect.each)
            each = listed(pools(book, effect.each)) if are_pools else injuries(book, effect.each, "and")
            return f"for each {each}{here}: {_inline(book, (*path, 'then'))}"
        case effects.Deadline():
            return f"stop and ask: life or death{f', by {effect.name}' if effect.name else ''}"
        case effects.Mark():
            changes = modifies(book, path, effect.modifies)
            return f"leave a lasting mark, {effect.mark}{f', which changes {changes}' if changes else ''}"
        case effects.GiveCondition():
            level, lasts = words(book, *path, "level"), words(book, *path, "lasts")
            name = book.conditions[effect.condition]
            return f"give {name}{level and f' at level {level}'}{lasts and f' for {lasts}'}"
        case effects.EndCondition():
            return f"end {book.conditions[effect.end_condition]}"
        case effects.Ask():
            question = f"{effect.ask} {words(book, *path, 'value')}".strip()
            return f"with {book.conditions[effect.about]}, stop for a check: {question}"
        case effects.Say():
            return f"say: {effect.say} {words(book, *path, 'value')}".strip()


def _inline(book: Survey, path: Path) -> str:
    """A list of effects as one clause."""
    clauses = []
    for place, effect in enumerate(book.scripts[path]):
        test, text = words(book, *path, place, "if"), _effect(book, (*path, place), effect)
        text = f"({text})" if effects.lists_in(effect) else text.rstrip(".")
        clauses.append(f"if {test}, {text}" if test else text)
    return "; ".join(clauses) or "nothing happens"


def _check(book: Survey, path: Path, check: effects.Check) -> str:
    roll, passes = words(book, *path, "roll"), words(book, *path, "passes")
    parts = [f"{book.check_label(check)}{roll and f', rolling {roll}'}{passes and f', passed if {passes}'}"]
    for name, outcome in check.outcomes.items():
        picked = picked_by(book, at := (*path, "outcomes", name), outcome)
        parts.append(f"{label(name, outcome)}{picked and f' ({picked})'}: {_inline(book, (*at, 'then'))}")
    ways = (way for way in ("success", "failure") if getattr(check, way))
    return ". ".join((*parts, *(f"On a {way}, {_inline(book, (*path, way))}" for way in ways)))


def limit_sentence(book: Survey, key: str) -> str:
    if not (limit := book.book.actions[key].limit):
        owners = listed(map(book.action_label, book.limits_on(key)))
        return owners and f"It counts towards the limit of {owners}."
    times, period, within = (
        words(book, "actions", key, "limit", field) for field in ("times", "once_in", "within")
    )
    parts = []
    if times or period:
        often = {"": "once", "1": "once", "2": "twice"}.get(times, f"({times}) times")
        anchor = f" in {period}{', counted from its end' if limit.since == 'end' else ''}" if period else ""
        parts.append(f"It is allowed {often}{counted_per_words(limit) or ' for each patient'}{anchor}.")
    if within:
        parts.append(
            f"It must start within {within} of the {'injury' if book.book.actions[key].on else 'last harm'}."
        )
    if limit.shared_with:
        parts.append(f"It shares that limit with {listed(map(book.action_label, limit.shared_with))}.")
    return " ".join(parts)


def broken_sentence(book: Survey, key: str) -> str:
    """What is left of the rest when it is broken."""
    if not (broken := book.book.actions[key].broken):
        return ""
    within, adds = (words(book, "actions", key, "broken", name) for name in ("resume_within", "resume_adds"))
    parts = (
        [f"Taken up within {within} of a break, it goes on{adds and f', {adds} longer'}."] if within else []
    )
    if shorter := broken.counts_as:
        takes = words(book, "actions", shorter, "takes")
        parts.append(
            f"Broken after {takes} or more, it earns {book.action_label(shorter)}, which then takes no time."
        )
    return " ".join(parts)


def event_clause(book: Survey, event: str) -> str:
    """What a trigger is `on`, as words that follow “when”."""
    verb, _, subject = event.partition(".")
    if verb in POOL_EVENTS:
        return f"{pools(book, [subject])[0] if subject else 'any pool'} is {verb}ed"
    deadline = f"the deadline of {book.injuries[subject]}" if subject else "any deadline"
    return f"{deadline} {'is survived' if verb == SPARED else 'leaves a lasting mark'}"
