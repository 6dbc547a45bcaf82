"""Filling an action's form from the words that follow its verb and its people."""

from typing import NamedTuple

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Path
from tracker.engine.base.wording import listed, quoted
from tracker.engine.entry.quick.matching import FILLERS, Fit, Match, Phrase, bare, could_be, leading
from tracker.engine.entry.quick.sums import Sums, is_sum, sum_words, time_words
from tracker.engine.forms.blocks import Choice, Details, Field, Picks, Tick, Typed
from tracker.engine.forms.form import Form

_TEXT = ("text", "time", "note")
_SHORT = 3
"""A word shorter than this can only pick from the fields of `Blanks._by_a_letter`."""


class Value(NamedTuple):
    field: Field
    value: Json
    length: int
    """In words."""


class Blanks:
    """The fields of a form that the line has not filled yet."""

    def __init__(self, form: Form, filled: set[Path], sums: Sums) -> None:
        titled = (block for block in form.blocks if isinstance(block, Details) and block.title)
        folded = {field.path for block in titled for field in block.fields}
        self._form, self._sums = form, sums
        self._free = [field for field in form.fields if field.path not in filled]
        self._in_view = [field for field in self._free if field.path not in folded]
        self._boxes = [field for field in self._in_view if isinstance(field, Typed)]

    def certain(self, words: list[str]) -> Value | None:
        """A value that is labelled, a number, a length of time, or the whole of an option."""
        labelled = self._labelled(words) or self._labelled_after(words)
        return labelled or self._amount(self._boxes, words) or self._option(words, Fit.WHOLE)

    def likely(self, words: list[str]) -> Value | None:
        """A part of an option, or else free text."""
        box = self.text_box
        if not (box and box.required) and (option := self._option(words, Fit.STARTS)):
            return option
        if box is None or (not box.required and bare(words[0]) in FILLERS):
            return None
        return self._text(box, words)

    @property
    def text_box(self) -> Typed | None:
        """Where free text would go."""
        return max(
            (box for box in self._boxes if box.kind in _TEXT), key=lambda box: box.required, default=None
        )

    def is_noise(self, word: str) -> bool:
        """Whether it only says what a value is, as in `3 nights`. A tick box's label may be somebody's name."""
        labelled = (
            field for field in self._form.fields if not isinstance(field, Tick) or field.member is None
        )
        return bare(word) in (*FILLERS, *(part for field in labelled for part in bare(field.label).split()))

    def misfit(self, word: str) -> Refusal:
        wanted = listed((field.label for field in self._in_view), "or", most=5)
        rest = f"Expected {wanted}." if wanted else "Nothing more is needed."
        return Refusal(f"{quoted(word)} does not fit. {rest}")

    def _labelled(self, words: list[str]) -> Value | None:
        """`hits 3`, `location left arm`."""
        labels = (Phrase(field.label, field) for field in self._free if isinstance(field, Typed))
        if not (named := leading(words, labels)) or not (rest := words[named.length :]):
            return None
        value, box = self._amount(named.meanings, rest), named.meanings[0]
        if not value and box.kind in _TEXT and not (self.text_box and self.text_box.required):
            value = self._text(box, rest)
        return value and value._replace(length=named.length + value.length)

    def _labelled_after(self, words: list[str]) -> Value | None:
        """`2 guard`, and `2 guard 1 sp`. In `4 hits 3` the label belongs to the number that follows it."""
        labels = [
            Phrase(field.label, field)
            for field in self._free
            if isinstance(field, Typed) and field.kind == "number"
        ]
        rest, found = words, []
        while count := sum_words(rest):
            if not (label := leading(rest[count:], labels)):
                return None
            found.append(label)
            rest = rest[count + label.length :]
        value = self._amount(found[0].meanings, words) if found else None
        return value and value._replace(length=value.length + found[0].length)

    def _text(self, box: Typed, words: list[str]) -> Value:
        """Free text for that box. If number boxes are still blank, it ends before the first number and its label."""
        others = [Phrase(other.label, other) for other in self._boxes if other.kind in ("number", "duration")]
        numbers = (at for at, word in enumerate(words) if at and (word[0].isdigit() or is_sum(word)))
        count = next(numbers, len(words)) if box.kind == "text" and others else len(words)
        if count < len(words):
            labels = ((at, leading(words[at:count], others)) for at in range(1, count))
            count = next((at for at, label in labels if label and at + label.length == count), count)
        return Value(box, " ".join(words[:count]).rstrip(",;"), count)

    def _amount(self, boxes: list[Typed], words: list[str]) -> Value | None:
        if (
            box := next((candidate for candidate in boxes if candidate.kind == "duration"), None)
        ) and time_words(words):
            return Value(box, *self._sums.time(words, box.read))
        if box := next(
            (candidate for candidate in boxes if isinstance(candidate.read(words[0]), float)), None
        ):
            return Value(box, box.read(words[0]), 1)
        if not sum_words(words):
            return None
        if box := next((candidate for candidate in boxes if candidate.takes_bare_number), None):
            text, count = self._sums.number(words)
            return Value(box, box.read(text), count)
        return None

    def _by_a_letter(self) -> list[Field]:
        """The fields that a letter or two can fill: rows of buttons, or else choices among plain words."""
        choices = [field for field in self._in_view if isinstance(field, Choice)]
        of_words = (
            choice for choice in choices if not any(_is_id(option.value) for option in choice.options)
        )
        return [choice for choice in choices if choice.buttons] or list(of_words)

    def _option(self, words: list[str], at_worst: Fit) -> Value | None:
        partial = at_worst > Fit.WHOLE
        if partial and (bare(words[0]) in FILLERS or is_sum(words[0])):
            return None
        short, anywhere = partial and len(bare(words[0])) < _SHORT, not self.is_noise(words[0])
        matches: list[tuple[Field, Match]] = []
        for field in self._by_a_letter() if short else self._free:
            # A later word of an option could as well be the start of free text.
            within = anywhere and not short and self.text_box is None and not isinstance(field, Tick)
            if found := leading(words, _options(field), at_worst, anywhere=within):
                matches.append((field, found))
        if not matches:
            return None
        field, best = min(matches, key=lambda pair: (-pair[1].length, pair[1].fit))
        # One option of several fields, such as a healer for each patient, fills the first of them.
        readings = dict.fromkeys(
            _label(other, value)
            for other, found in matches
            if found[1:] == best[1:]
            for value in found.meanings
        )
        if len(best.meanings) > 1 or (partial and len(readings) > 1):
            raise could_be(words[: best.length], readings)
        return Value(field, best.meanings if isinstance(field, Picks) else best.meanings[0], best.length)


def _is_id(value: Json) -> bool:
    return isinstance(value, str) and value[-1:].isdigit()


def _options(field: Field) -> list[Phrase]:
    if isinstance(field, Tick):
        return [Phrase(field.label, field.on)]
    if isinstance(field, Typed):
        return []
    ids = (value for value, _ in field.options if isinstance(value, str) and not _is_id(value))
    return [*(Phrase(label, value) for value, label in field.options), *(Phrase(key, key) for key in ids)]


def _label(field: Field, value: Json) -> str:
    options = field.options if isinstance(field, Choice | Picks) else ()
    return next((option.label for option in options if option.value == value), field.label)
