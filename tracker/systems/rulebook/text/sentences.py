"""A rulebook's effects, timers and limits as a person would say them."""

from collections.abc import Iterable, Mapping

from tracker.engine.base.values import Path
from tracker.engine.base.wording import capitalised, listed
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.book import Ranged
from tracker.systems.rulebook.format.outline import POOL_EVENTS, SPARED, label, labels
from tracker.systems.rulebook.format.survey import Survey

_RETIMED = {
    "shorter": "shorten {} by {}",
    "longer": "lengthen {} by {}",
    "to": "set {} to {}",
    "times": "multiply {} by {}",
}
MOMENTS = {"start": "as their turn starts", "end": "as their turn ends", "round": "as the round starts"}
VERDICTS = {"stay": "leaves it as it is", "end": "ends it", "lower": "lowers it", "raise": "raises it"}
COUNTED_PER = {
    "patient": "for each patient",
    "harm": "after each harm",
    "injury": "for each injury",
    "healer": "by each healer, for each patient",
    "healer_and_injury": "by each healer, for each injury",
}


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
    if row.least is None:
        return "any" if row.most is None else f"{row.most} or less"
    if row.most is None:
        return f"{row.least} or more"
    return str(row.least) if row.least == row.most else f"{row.least} to {row.most}"


def modifies(book: Survey, path: Path, keys: Iterable[str]) -> str:
    return listed(f"{book.scopes.sheet[key]} by {words(book, *path, 'modifies', key)}" for key in keys)


def script(book: Survey, path: Path) -> list[str]:
    """A sentence for each effect in the list at that place."""
    return [effect_sentence(book, (*path, place), effect) for place, effect in enumerate(book.scripts[path])]


def effect_sentence(book: Survey, path: Path, effect: effects.Effect) -> str:
    text, test = _effect(book, path, effect), words(book, *path, "if")
    text = f"If {test}: {text}" if test else capitalised(text)
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _given(book: Survey, path: Path, names: Mapping[str, str], keys: Iterable[str]) -> str:
    given = listed(f"{names[key]} {words(book, *path, 'with', key)}" for key in keys)
    return f", with {given}" if given else ""


def _effect(book: Survey, path: Path, effect: effects.Effect) -> str:
    by = words(book, *path, "by")
    whose = "the healer’s " if getattr(effect, "healer", False) else ""
    which = f"every {injuries(book, of, 'and')}" if (of := getattr(effect, "of", ())) else "it"
    match effect:
        case effects.Harm(harm=refs) | effects.Heal(heal=refs):
            verb, names = "harm" if isinstance(effect, effects.Harm) else "heal", pools(book, refs)
            if armor := words(book, *path, "armor"):
                by = f"{by}, less {armor} against a blow"
            if effect.how == "in_order":
                return f"{verb} {whose}{', then '.join(names)}{',' if names[1:] else ''} by {by}"
            how = "each" if effect.how == "each" else "split as the GM chooses"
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
            return f"look up {by} on {name}" if by else f"roll on {name}"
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
        parts.append(f"It is allowed {often} {COUNTED_PER[limit.per]}{anchor}.")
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
