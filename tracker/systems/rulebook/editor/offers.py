"""What the lists in the forms offer, each as ids with their labels, and the help under a formula."""

from collections.abc import Collection, Mapping

from tracker.engine.base.body import Region
from tracker.engine.base.formulas.names import count_of, since_of
from tracker.engine.base.icons import FOR_AILMENTS
from tracker.engine.base.wording import capitalised, listed
from tracker.systems.rulebook.format.book import Entry
from tracker.systems.rulebook.format.check_effects import modifiable
from tracker.systems.rulebook.format.outline import default_label, labels
from tracker.systems.rulebook.format.scopes import Scope
from tracker.systems.rulebook.format.survey import Survey
from tracker.systems.rulebook.text.sentences import event_clause

TONES = {
    "warning": "a warning",
    "danger": "a danger",
    "good": "good news",
    "info": "a notice",
    "plain": "plain words",
    "muted": "faint words",
}
ICONS = {icon.value: icon.value for icon in sorted(FOR_AILMENTS)}
_MOST_NAMES = 12


def single_pools(book: Survey) -> dict[str, str]:
    return {key: pool.label for key, pool in book.pools.items()}


def pools(book: Survey) -> dict[str, str]:
    """The labels of all pools, including each pool with parts as a whole."""
    return labels(book.book.pools) | single_pools(book)


def targets(book: Survey, scope: Scope, *, absorbing: bool) -> dict[str, str]:
    kinds = {
        key: book.injuries[key] for key, kind in book.book.injuries.items() if kind.absorbs and absorbing
    }
    return ({"pool": "that pool"} if scope.pools else {}) | pools(book) | kinds


def actions(book: Survey) -> dict[str, str]:
    return labels(book.book.actions)


def tables(book: Survey) -> dict[str, str]:
    return labels(book.book.tables)


def inputs(book: Survey, action: str) -> dict[str, str]:
    return labels(book.book.actions[action].inputs) if action in book.book.actions else {}


def table_inputs(book: Survey, table: str) -> dict[str, str]:
    return labels(book.book.tables[table].inputs) if table in book.book.tables else {}


def regions(picked: Collection[str]) -> dict[str, str]:
    """Places on the figure: whole limbs, single regions, and any other words that the rulebook has."""
    limbs = (f"{side} {limb}" for limb in ("arm", "leg") for side in ("left", "right"))
    places = (*limbs, *(region.value for region in Region), *picked)
    return {words: default_label(words) for words in places}


def injury_numbers(book: Survey, ref: str) -> dict[str, str]:
    return next((labels(book.book.injuries[kind].numbers) for kind in book.kinds_in([ref])), {})


def stages(book: Survey, kinds: tuple[str, ...]) -> dict[str, str]:
    named = next((labels(book.book.injuries[kind].stages) for kind in kinds), {})
    return {"next": "the next stage", "previous": "the stage before"} | named


def blockable(book: Survey) -> dict[str, str]:
    return actions(book) | {f"heal.{key}": f"all healing of {name}" for key, name in pools(book).items()}


def changeable(book: Survey) -> dict[str, str]:
    return {key: book.scopes.sheet[key] for key in modifiable(book)}


def settable(book: Survey, scope: Scope) -> dict[str, str]:
    typed = {key: number for key, number in book.book.numbers.items() if not number.formula}
    maxima = {f"max_{key}": book.scopes.sheet[f"max_{key}"] for key in book.pools}
    own = {
        key: f"its {name}" for key, name in book.scopes.injury_numbers(scope).items() if key.count(".") == 1
    }
    in_question = {"pool": "that pool", "max_pool": "that pool’s maximum"} if scope.pools else {}
    return single_pools(book) | labels(typed) | maxima | in_question | own


def events(book: Survey) -> dict[str, str]:
    return {"": "this becomes true:"} | {event: event_clause(book, event) for event in book.events}


def usual_length(book: Survey, on_the_clock: str = "1 hour") -> str:
    beats = () if book.book.clock else book.book.beats
    return next((f"1 {book.beat_label(key).lower()}" for key in beats), on_the_clock)


def length_help(book: Survey) -> str:
    clock = ["10 minutes", "1d4 days"] if book.book.clock else []
    beats = [f"2 {book.beat_label(key).lower()}s" for key in book.book.beats][:1]
    return f"Such as {listed([*clock, *beats], 'or')}." if clock or beats else "Add a story beat to count."


def values(book: Survey, scope: Scope, keep: str = "") -> dict[str, str]:
    """The values that a formula can name, those of the moment first. Of two with one label, `keep` or the first."""
    names = book.scopes.names(scope).values.labels
    useful = [key for key in names if key == keep or not key.removeprefix("healer.").startswith("min_")]
    useful.sort(
        key=lambda key: (
            key.startswith(("last.", "resting")),
            key.startswith("healer."),
            key in book.scopes.sheet or key.endswith("pool"),
        )
    )
    by_label: dict[str, str] = {}
    for key in useful:
        if names[key].casefold() not in by_label or key == keep:
            by_label[names[key].casefold()] = key
    return {key: capitalised(names[key]) for key in by_label.values()}


def measures(book: Survey, scope: Scope, keep: str = "") -> dict[str, str]:
    """What a test can compare besides values: the time since something, and how many of an injury there are."""
    names = book.scopes.names(scope)
    times = {since_of(key): f"Time since {name}" for key, name in names.moments.labels.items()}
    counts = {count_of(key): f"Number of {name}" for key, name in names.things.labels.items()}
    return times | {key: name for key, name in counts.items() if key == keep or "." not in key}


def yes_or_no(book: Survey, scope: Scope) -> set[str]:
    """The ids of the values that are yes or no."""
    entries: dict[str, Entry] = {
        **book.book.numbers,
        **(book.book.actions[scope.action].inputs if scope.action else {}),
    }
    for kind in scope.kinds:
        entries |= {f"injury.{key}": entry for key, entry in book.book.injuries[kind].numbers.items()}
    of_checks = [check.inputs for check in book.checks.values()]
    for asked in of_checks + [table.inputs for table in book.book.tables.values()]:
        entries |= {key: entry for key, entry in asked.items() if key in dict(scope.further)}
    flags = {"foe", "self", "resting", *(key for key, entry in entries.items() if entry.kind == "flag")}
    flags |= {f"{key}.{choice}" for key, entry in entries.items() for choice in entry.choices}
    return {key for key in book.scopes.names(scope).values.labels if key.removeprefix("healer.") in flags}


def ailments(book: Survey, among: Mapping[str, str], keep: Collection[str] = ()) -> dict[str, str]:
    """Those injuries and stages, less each stage that is the only one of its injury, unless it is in `keep`."""
    lone = {
        f"{key}.{stage}"
        for key, kind in book.book.injuries.items()
        for stage in kind.stages
        if len(kind.stages) == 1
    }
    return {key: name for key, name in among.items() if key in keep or key not in lone}


def names_help(book: Survey, scope: Scope) -> str:
    return f"A formula here can use {listed(values(book, scope).values(), most=_MOST_NAMES)}."
