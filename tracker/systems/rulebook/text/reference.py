"""The rule reference of a rulebook, as Markdown in which all of the GM's words are only text."""

import re
from collections.abc import Iterator, Mapping

from tracker.engine.base.values import Path
from tracker.engine.base.wording import capitalised, listed, quoted, with_article
from tracker.systems.rulebook.format.book import Action, Entry, InjuryKind, Pool, Stage
from tracker.systems.rulebook.format.outline import label, labels, usual
from tracker.systems.rulebook.format.survey import Survey
from tracker.systems.rulebook.steps.actions import BEATS
from tracker.systems.rulebook.text import sentences
from tracker.systems.rulebook.text.sentences import words

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def plain(text: str) -> str:
    """Put the text on one line, and escape all that Markdown could read as markup."""
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))


def reference(book: Survey) -> str:
    return "\n\n".join(filter(None, _blocks(book))) + "\n"


def _prose(text: str) -> Iterator[str]:
    return map(plain, text.split("\n\n"))


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {plain(line)}" for line in lines)


def _effects(book: Survey, lead: str, path: Path, nothing: str = "") -> Iterator[str]:
    """A single effect on the same line as its heading, or several as a list."""
    lines = sentences.script(book, path)
    if len(lines) > 1:
        yield from (lead and f"**{plain(lead)}:**", _bullets(lines))
    elif lines or nothing:
        yield (lead and f"**{plain(lead)}:** ") + plain(lines[0] if lines else nothing)


def _blocks(book: Survey) -> Iterator[str]:
    data = book.book
    yield from (f"# {plain(data.title)}", plain(data.summary), *_prose(data.notes), "## The sheet")
    for key, pool in data.pools.items():
        yield from _pool(book, key, pool)
    yield from ("**Numbers:**" if data.numbers else "", _bullets(_entries(book, ("numbers",), data.numbers)))
    yield f"## {plain(data.injuries_title)}" if data.injuries else ""
    for key, kind in data.injuries.items():
        yield from _injury(book, key, kind)
    yield "## Conditions" if data.conditions else ""
    for key in data.conditions:
        yield from _condition(book, key)
    yield "## Actions" if data.actions else ""
    for key, action in data.actions.items():
        yield from _action(book, key, action)
    yield "## When…" if data.triggers else ""
    for place in range(len(data.triggers)):
        yield from _effects(book, _cause(book, place), ("triggers", place, "then"), "Nothing happens.")
    for key, table in data.tables.items():
        roll = words(book, "tables", key, "roll")
        yield from (
            f"## Table: {plain(label(key, table))}",
            roll and plain(f"Roll {roll}."),
            *_prose(table.notes),
            _bullets(_entries(book, ("tables", key, "inputs"), table.inputs)),
        )
        for place, row in enumerate(table.rows):
            picked = sentences.picked_by(book, ("tables", key, "rows", place), row) or "any other"
            lead = ", ".join(filter(None, (picked, row.label)))
            yield from _effects(book, lead, ("tables", key, "rows", place, "then"), "Nothing happens.")
    yield f"## {BEATS}" if data.beats else ""
    for key, beat in data.beats.items():
        also = listed(with_article(book.beat_label(included)) for included in beat.includes)
        lead = (
            f"At the end of {with_article(book.beat_label(key))}{f', which also ends {also}' if also else ''}"
        )
        yield from _effects(book, lead, ("beats", key, "then"), "Timers that count it move on.")
    yield from _closing(book)


def _closing(book: Survey) -> Iterator[str]:
    data = book.book
    if down := words(book, "main", "down"):
        yield from ("## Foes", plain(f"A foe is down when {down}."))
    if fit := words(book, "forecast", "fit"):
        yield from ("## Forecasts", plain(f"A character is fit when {fit}."))
    if source := data.source:
        yield from ("## Source and licence", plain(". ".join(filter(None, (source.name, source.licence)))))
        yield from (*_prose(source.credit), *_prose(source.changes))


def _entries(book: Survey, path: Path, entries: Mapping[str, Entry]) -> list[str]:
    lines = []
    for key, entry in entries.items():
        formula, least, most, dice = (
            words(book, *path, key, field) for field in ("formula", "min", "max", "dice")
        )
        if entry.kind == "choice":
            what = f"one of {listed(labels(entry.choices).values(), 'or')}"
        elif formula or entry.kind == "flag":
            what = formula or "yes or no"
        else:
            limits = (least and f"at least {least}", most and f"at most {most}")
            default = "" if entry.default is None else f"usually {usual(entry)}"
            what = ", ".join(filter(None, (dice or "a number", *limits, default)))
        if die := words(book, *path, key, "spends"):
            floor = words(book, *path, key, "at_least")
            what += f". Each is {die}, rolled one at a time{floor and f', and counts as at least {floor}'}"
        if score := words(book, *path, key, "from_score"):
            what += f". From a roster's score, it is {score}"
        lines.append(f"{label(key, entry)}: {what}.")
    return lines


def _pool(book: Survey, key: str, pool: Pool) -> Iterator[str]:
    least, most = words(book, "pools", key, "min"), words(book, "pools", key, "max")
    parts = f" There is one each for {listed(labels(pool.parts).values(), most=30)}." if pool.parts else ""
    starts = f"at {words(book, 'pools', key, 'starts')}" if pool.starting_formula else pool.starts
    runs = f"runs from {least} {f'to {most}' if most else 'upward'}, and starts {starts}."
    runs += (
        " The party shares it." if pool.shared else " It is spent, and not harmed." if pool.resource else ""
    )
    yield f"**{plain(label(key, pool))}** {plain(runs + (' Harm fills it.' if pool.harm_fills else '') + parts)}"
    yield _bullets([
        f"{label(name, band)} while {words(book, 'pools', key, 'bands', name, 'if')}"
        + (f", which brings {book.injuries[band.injury]}." if band.injury else ".")
        for name, band in pool.bands.items()
    ])  # fmt: skip
    yield from _timers(book, *(("pools", key, "every", place) for place in range(len(pool.every))))
    yield from _prose(pool.notes)


def _injury(book: Survey, key: str, kind: InjuryKind) -> Iterator[str]:
    path = ("injuries", key)
    yield (
        ""
        if list(labels(book.book.injuries).values()) == [book.book.injuries_title]
        else f"### {plain(book.injuries[key])}"
    )
    yield from _prose(kind.notes)
    yield _bullets(_entries(book, (*path, "numbers"), kind.numbers))
    if absorbs := words(book, *path, "absorbs"):
        yield plain(f"It absorbs {absorbs}.")
    yield from _capacity(book, path)
    yield from _timers(book, (*path, "every"), (*path, "after"))
    for name, stage in kind.stages.items():
        yield from _stage(book, (*path, "stages", name), stage, alone=len(kind.stages) == 1)
    if names := [
        book.action_label(other)
        for other, action in book.book.actions.items()
        if key in book.kinds_in(action.on)
    ]:
        yield plain(f"See {listed(names)}.")
    yield from _effects(book, "When it ends", (*path, "healed"))


def _condition(book: Survey, key: str) -> Iterator[str]:
    rule = book.book.conditions[key]
    verdicts = (("Passing", rule.passed), ("Failing", rule.failed))
    notes = (
        rule.effect and f"{rule.effect.rstrip('.')}.",
        f"It counts as {listed(book.conditions[other] for other in rule.counts_as)}."
        if rule.counts_as
        else "",
        rule.pool and f"Its level is the pool {book.pools[rule.pool].label}.",
        *(
            f"{way} its check {sentences.VERDICTS[verdict]}."
            for way, verdict in verdicts
            if verdict != "stay"
        ),
    )
    yield f"**{plain(book.conditions[key])}:** {plain(' '.join(notes))}"
    yield from _prose(rule.notes)


def _capacity(book: Survey, path: Path) -> Iterator[str]:
    if capacity := words(book, *path, "capacity"):
        yield plain(f"There is room for {capacity}.")
        yield from _effects(book, "With no room", (*path, "full"))


def _stage(book: Survey, path: Path, stage: Stage, *, alone: bool) -> Iterator[str]:
    yield "" if alone else f"#### {plain(label(str(path[-1]), stage))}"
    blocked = [
        book.action_label(ref)
        if ref in book.book.actions
        else f"the healing of {sentences.pools(book, [ref[5:]])[0]}"
        for ref in stage.blocks
    ]
    changes = sentences.modifies(book, path, stage.modifies)
    notes = (
        stage.effect and f"{stage.effect.rstrip('.')}.",
        changes and f"It changes {changes}.",
        f"It blocks {listed(blocked)}." if blocked else "",
    )
    yield plain(" ".join(notes))
    yield from _capacity(book, path)
    yield from _effects(book, "At its start", (*path, "start"))
    yield "It goes on when its pool leaves the band that brought it." if stage.outlasts_band else ""
    yield from _timers(book, (*path, "every"), (*path, "after"))


def _timers(book: Survey, *paths: Path) -> Iterator[str]:
    for path in (path for path in paths if path in book.timers):
        yield from _effects(book, sentences.timer_clause(book, path), (*path, "then"), "Nothing happens.")


def _action(book: Survey, key: str, action: Action) -> Iterator[str]:
    path = ("actions", key)
    takes, roll = words(book, *path, "takes"), words(book, *path, "roll")
    notes = (
        "It is a rest, which harm breaks." if action.rest else "",
        "It needs a healer." if action.healer else "",
        f"It is done on {sentences.injuries(book, action.on)}." if action.on else "",
        f"The GM picks {listed(sentences.pools(book, action.pool), 'or')}." if action.pool else "",
        f"In quick entry it is also {listed(map(quoted, action.verbs), 'or')}." if action.verbs else "",
        takes and f"It takes {takes}.",
        *(f"It needs {words(book, *path, 'needs', place, 'if')}." for place in range(len(action.needs))),
        sentences.limit_sentence(book, key),
        sentences.broken_sentence(book, key),
        roll and f"The outcome goes by {roll}.",
    )
    yield from (f"### {plain(book.action_label(key))}", *_prose(action.notes), plain(" ".join(notes)))
    yield _bullets(_entries(book, (*path, "inputs"), action.inputs))
    yield from _effects(book, "As it starts", (*path, "start"))
    yield from _effects(book, "If it is broken off", (*path, "stopped"))
    is_one_of_several = action.inputs or action.outcomes or action.start or action.stopped
    yield from _effects(book, "Effects" if is_one_of_several else "", (*path, "then"))
    for name, outcome in action.outcomes.items():
        picked = sentences.picked_by(book, (*path, "outcomes", name), outcome)
        picked = picked if not picked or picked.startswith("if ") else f"on {picked}"
        lead = label(name, outcome) + (f", {picked}" if picked and (roll or outcome.when) else "")
        yield from _effects(book, lead, (*path, "outcomes", name, "then"), "Nothing happens.")


def _cause(book: Survey, place: int) -> str:
    trigger, test = book.book.triggers[place], words(book, "triggers", place, "if")
    event = trigger.on and sentences.event_clause(book, trigger.on)
    cause = f"when {' and '.join(filter(None, (event, test)))}"
    return f"{trigger.label}, {cause}" if trigger.label else capitalised(cause)
