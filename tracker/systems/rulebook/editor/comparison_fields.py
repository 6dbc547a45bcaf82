"""The drop-downs from which a test is built. A formula is one of their choices."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from tracker.engine.base.values import Json
from tracker.engine.forms.blocks import Choice, Typed
from tracker.systems.rulebook.editor import offers
from tracker.systems.rulebook.editor.comparisons import (
    HAS,
    LACKS,
    NO,
    ROLL,
    SHARES,
    SIGNS,
    TYPED,
    YES,
    Comparison,
    Comparisons,
    read_comparisons,
)
from tracker.systems.rulebook.editor.node import Node
from tracker.systems.rulebook.editor.writer import NEW_LINE, Said

_FORMULA, _NOTHING = "formula()", ""
_MOST_PARTS = 6


def built_test(node: Node, key: str, label: str, *, unset: str = "…", dice: bool = False) -> list[Said]:
    """The words of the test under `key`. `unset` says what no test means, and `dice` offers a roll."""
    return list(_TestFields(node, key, label, unset, dice=dice).words())


class _TestFields:
    def __init__(self, node: Node, key: str, label: str, unset: str, *, dice: bool) -> None:
        self._node, self._key, self._label, self._unset, self._dice = node, key, label, unset, dice
        self._script, self._path = node.script, (*node.path, key)
        self._scope = self._script.scope(self._path)
        self._names = node.survey.scopes.names(self._scope)
        self._flags = offers.yes_or_no(node.survey, self._scope)
        self._test = self._read()

    def _read(self) -> Comparisons | None:
        script, text = self._script, str(self._node.get(self._key, ""))
        if self._path == script.typing[0]:
            script.as_typed.add(self._path)  # or its box would go once what is typed could be chosen
        if self._path in script.as_typed:
            return None
        if (built := script.built.get(self._path)) and built.formula == text:
            return built  # a half-typed number would not read back
        read = script.survey.formulas.get(self._path)
        by_id = read.by_id if read and read.text == text else text
        return read_comparisons(by_id, self._names, self._flags)

    def _store(self, test: Comparisons) -> None:
        self._script.as_typed.discard(self._path)
        if self._script.typing[0] == self._path:
            self._script.stop_typing()
        self._script.built[self._path] = test
        self._node.put(self._key, test.formula)

    def words(self) -> Iterator[Said]:
        if self._test is None:
            yield self._subject(Comparisons(), 0, _FORMULA)
            yield self._node.formula(self._key, f"{self._label}: formula")
        elif not self._test.parts:
            yield self._subject(self._test, 0, _NOTHING)
        else:
            yield from self._all_parts(self._test)

    def _all_parts(self, test: Comparisons) -> Iterator[Said]:
        def join(joint: str) -> None:
            self._store(test._replace(joint=joint))

        def add(joint: str) -> None:
            subject = HAS if self._names.things.labels else next(iter(self._numbers("")))
            self._store(Comparisons((*test.parts, self._fresh(subject)), joint))

        for place, part in enumerate(test.parts):
            if place:
                yield NEW_LINE
                yield self._choice(place, "joint", {"and": "and", "or": "or"}, test.joint, join)
            yield self._subject(test, place, part.subject)
            yield from self._rest(test, place, part)
        if len(test.parts) < _MOST_PARTS:
            under, joints = self._node.under(self._key), [test.joint] if test.parts[1:] else ["and", "or"]
            buttons = (under.button(f"{joint.capitalize()} also…", partial(add, joint)) for joint in joints)
            yield under.menu(*buttons, label="+", hint="Add to the test")

    def _choice(
        self, place: int, what: str, options: Mapping[str, str], value: str, take: Callable[[Json], object]
    ) -> Choice:
        label = f"{self._label}: {what}" if what else self._label
        return self._node.switch(f"{self._key} {what} {place}", label, options, value, take, self._key)

    def _box(self, place: int, what: str, text: str, take: Callable[[Json], object]) -> Typed:
        address = self._node.field(self._key, take, f"{self._key} {what} {place}")
        return Typed(address, f"{self._label}: {what}", text, text, str, width=3)

    def _subject(self, test: Comparisons, place: int, value: str) -> Choice:
        def choose(subject: str) -> None:
            if subject == _FORMULA:
                self._script.as_typed.add(self._path)
            else:
                old = test.parts[place] if test.parts else None
                self._store(test.with_part(place, self._fresh(subject, old) if subject else None))

        things, values = self._names.things.labels, offers.values(self._node.survey, self._scope, keep=value)
        options = {
            _NOTHING: "(leave it out)" if test.parts[1:] else self._unset,
            **({HAS: "they have", LACKS: "they have no"} if things else {}),
            **({ROLL: "a roll of"} if self._dice else {}),
            **{key: f"{name}?" if key in self._flags else name for key, name in values.items()},
            **offers.measures(self._node.survey, self._scope, keep=value),
            _FORMULA: "a formula:",
        }
        return self._choice(place, "", options, value, choose)

    def _numbers(self, keep: str) -> dict[str, str]:
        values = offers.values(self._node.survey, self._scope, keep=keep)
        return {key: name for key, name in values.items() if key == keep or key not in self._flags}

    def _fresh(self, subject: str, old: Comparison | None = None) -> Comparison:
        """A comparison of that subject, which keeps what it can of the old one."""
        if subject in (HAS, LACKS):
            same = old and old.subject in (HAS, LACKS)
            return Comparison(
                subject, other=old.other if old and same else next(iter(self._names.things.labels))
            )
        if subject in self._flags:
            return Comparison(subject, YES)
        if subject.startswith("since("):
            return Comparison(subject, "<=", other="1 hour")
        if old and old.sign in SIGNS and not old.subject.startswith("since("):
            return old._replace(subject=subject)
        return (
            Comparison(subject, "<=", other="50") if subject == ROLL else Comparison(subject, ">=", other="1")
        )

    def _rest(self, test: Comparisons, place: int, part: Comparison) -> Iterator[Said]:
        """The fields that follow the subject."""

        def setting(field: str) -> Callable[[Json], None]:
            return lambda value: self._store(test.with_part(place, part._replace(**{field: value})))

        def choose_share(share: str) -> None:
            other = part.other if share and part.share else self._likeliest(part.subject) if share else "1"
            self._store(test.with_part(place, part._replace(share=share, other=other)))

        if part.subject in (HAS, LACKS):
            things = offers.ailments(self._node.survey, self._names.things.labels, keep=[part.other])
            yield self._choice(place, "what", things, part.other, setting("other"))
            return
        if part.sign in (YES, NO):
            yield self._choice(place, "is", {YES: "yes", NO: "no"}, part.sign, setting("sign"))
            return
        if part.subject == ROLL:
            yield self._box(place, "dice", part.dice, setting("dice"))
        yield self._choice(place, "is", SIGNS, part.sign, setting("sign"))
        if not part.subject.startswith("since("):
            yield self._choice(place, "share", SHARES, part.share, choose_share)
        if part.share == TYPED:
            yield self._box(place, "number", part.other, setting("other"))
        else:
            yield self._choice(place, "of", self._numbers(part.other), part.other, setting("other"))

    def _likeliest(self, subject: str) -> str:
        """What a subject is most often compared with: its own maximum, or that of the pool in question."""
        numbers, pools = self._numbers(""), (subject, *self._scope.pools, "pool")
        return next(key for key in (*(f"max_{pool}" for pool in pools), *numbers) if key in numbers)
