"""What the lists in the forms offer, each as ids with their labels, and the help under a formula."""

from tracker.engine.base.icons import FOR_AILMENTS
from tracker.engine.base.wording import listed
from tracker.systems.rulebook.format.check_effects import modifiable
from tracker.systems.rulebook.format.outline import labels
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


def names_help(book: Survey, scope: Scope) -> str:
    """List the names that a formula can use. The sheet's own come last, as the outline shows them already."""
    names = book.scopes.names(scope).values.labels
    useful = [key for key in names if not key.removeprefix("healer.").startswith(("min_", "foe"))]
    useful.sort(
        key=lambda key: (
            key.startswith(("last.", "resting")),
            key.startswith("healer."),
            key in book.scopes.sheet,
        )
    )
    spelt = dict.fromkeys(
        key if "." in key or key == "pool" or names[key].islower() else names[key] for key in useful
    )
    return f"A formula here can use {listed(spelt, most=_MOST_NAMES)}."
