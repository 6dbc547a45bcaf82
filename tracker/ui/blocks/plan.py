"""Turns a form's blocks into rows of keyed pieces. While the keys stay the same, no widget has to move."""

from collections.abc import Container, Hashable, Iterable, Iterator
from itertools import count
from typing import Literal, NamedTuple

from tracker.engine.base.values import Path
from tracker.engine.forms import blocks
from tracker.engine.forms.blocks import Choice, Details, Grid, Meter, Part, Picks, Sentence, Text, Tick, Typed
from tracker.engine.forms.month_page import MonthPage

ROWS_AT_FIRST = 12
"""A longer grid folds the rest away, which keeps its dialog quick to open."""


class Piece(NamedTuple):
    """One widget: `key[0]` says of which kind, and `part` is what it shows."""

    key: tuple[Hashable, ...]
    part: object


Cell = tuple[Piece, ...]
REFUSAL = ("refusal",)


class Strip(NamedTuple):
    """A `line` has cells for its left and right ends. Neighbouring `grid` or `pairs` rows line up their cells."""

    kind: Literal["line", "wide", "grid", "pairs"]
    cells: tuple[Cell, ...]
    paths: tuple[Path, ...] = ()
    """The inputs that it holds, to place a refusal by."""
    group: int = 0
    """The place of its block in the form."""


def field_key(field: blocks.Field) -> tuple[Hashable, ...]:
    if isinstance(field, Typed):
        return ("note" if field.kind == "note" else "box", field.path)
    if isinstance(field, Choice):
        return ("segments" if field.buttons else "choice", field.path)
    return ("tick", field.path, field.member) if isinstance(field, Tick) else ("picks", field.path)


def rows_of(grid: Grid) -> str:
    """The name by which a long grid is unfolded."""
    return f"rows of {grid.title}"


def _paths(parts: Iterable[Part]) -> tuple[Path, ...]:
    """The ticks of one list are told apart by their members."""
    fields = (part for part in parts if isinstance(part, Typed | Choice | Picks | Tick))
    return tuple(
        (*field.path, field.member) if isinstance(field, Tick) and field.member else field.path
        for field in fields
    )


def _common_prefix_length(path: Path, other: Path) -> int:
    return next(
        (depth for depth, (a, b) in enumerate(zip(path, other, strict=False)) if a != b),
        min(len(path), len(other)),
    )


class Planner:
    def __init__(self, unfolded: Container[str], fault: Path | None) -> None:
        self._unfolded, self._fault = unfolded, fault
        self._numbers = {
            kind: count() for kind in ("words", "prose", "caption", "heading", "meter", "budgets")
        }

    def plan(self, form: Iterable[blocks.Block], refusal: object) -> list[Strip]:
        """With a fault, the refusal comes after the strip that holds the nearest input, or else last."""
        strips = [strip._replace(group=at) for at, block in enumerate(form) for strip in self._strips(block)]
        if (fault := self._fault) is not None:
            nearness = [
                max((_common_prefix_length(path, fault) for path in strip.paths), default=0)
                for strip in strips
            ]
            place = nearness.index(max(nearness)) if any(nearness) else len(strips) - 1
            beside = strips[place] if any(nearness) else Strip("wide", ())
            kind: Literal["wide", "grid", "pairs"] = "wide" if beside.kind == "line" else beside.kind
            strips.insert(place + 1, Strip(kind, ((Piece(REFUSAL, refusal),),), group=beside.group))
        return strips

    def _numbered(self, kind: str, part: object) -> Piece:
        return Piece((kind, next(self._numbers[kind])), part)

    def _cell(self, *parts: Part) -> Cell:
        pieces = []
        for part in parts:
            if isinstance(part, str | Text):
                pieces.append(self._numbered("words", Text(part) if isinstance(part, str) else part))
            elif isinstance(part, blocks.Button):
                pieces.append(Piece(("button", part.path), part))
            elif part is not None:
                pieces.append(Piece(field_key(part), part))
                if isinstance(part, Typed) and part.dice:
                    pieces.append(Piece(("roll", part.path), f"Roll {part.dice}"))
        return tuple(pieces)

    def _holds_fault(self, paths: Iterable[Path]) -> bool:
        fault = self._fault
        return bool(fault) and any(
            _common_prefix_length(path, fault or ()) >= min(len(path), len(fault or ())) for path in paths
        )

    def _strips(self, block: blocks.Block) -> Iterator[Strip]:
        match block:
            case Meter():
                yield Strip("wide", ((self._numbered("meter", block),),))
            case Sentence((str() | Text() as words,), None):
                yield Strip(
                    "wide", ((self._numbered("prose", Text(words) if isinstance(words, str) else words),),)
                )
            case Sentence(parts, aside):
                cell = self._cell(*parts)
                # A Roll button follows the unit that its sentence names: "for 4 minutes [Roll 1d6]".
                rolls = tuple(piece for piece in cell if piece.key[0] == "roll")
                if len(rolls) == 1 and len(cell) - cell.index(rolls[0]) == 2 and cell[-1].key[0] == "words":
                    cell = (*cell[:-2], cell[-1], *rolls)
                yield Strip("line", (cell, self._cell(aside)), _paths((*parts, aside)))
            case MonthPage():
                yield Strip("wide", ((Piece(("month",), block),),))
            case Details():
                yield from self._details(block)
            case Grid():
                yield from self._grid(block)

    def _details(self, block: Details) -> Iterator[Strip]:
        if block.title:
            shown = block.title in self._unfolded or self._holds_fault(_paths(block.fields))
            yield Strip(
                "line", ((Piece(("fold", block.title), f"{'▾' if shown else '▸'} {block.title}"),), ())
            )
            if not shown:
                return
        for field in block.fields:
            label = None if isinstance(field, Tick) else Text(field.label, "muted")
            yield Strip("pairs", (self._cell(label), self._cell(field)), (field.path,))

    def _grid(self, block: Grid) -> Iterator[Strip]:
        if block.title or block.budgets:
            title = self._numbered("caption", Text(block.title, "muted"))
            yield Strip("line", ((title,), (self._numbered("budgets", block.budgets),)))
        if block.rows and any(block.headers):
            yield Strip(
                "grid", tuple((self._numbered("heading", Text(text, "muted")),) for text in block.headers)
            )
        fold = rows_of(block)
        hidden = block.rows[ROWS_AT_FIRST:]
        if fold in self._unfolded or self._holds_fault(row.path for row in hidden if row.path):
            hidden = ()
        for row in block.rows[: len(block.rows) - len(hidden)]:
            paths = (*_paths(row.cells), *([row.path] if row.path else []))
            yield Strip("grid", tuple(self._cell(cell) for cell in row.cells), paths)
        if hidden:
            yield Strip("line", ((Piece(("fold", fold), f"▸ Show the other {len(hidden)}"),), ()))
