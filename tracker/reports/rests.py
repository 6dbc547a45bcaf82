"""Folding a rest's journal entries into one for display. The journal keeps them all, for the eraser and filters."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tracker.engine.api.system import System
from tracker.engine.base.values import Tone
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Entry, Wording, moved, stamp, wording


class Rests:
    """Finds the rests in a journal and summarises them."""

    def __init__(self, system: System, campaign: Campaign) -> None:
        self._titles = {"catch_up": "Rest", **system.rests}
        self._party = campaign.party

    def title(self, entry: Entry) -> str:
        """The title of the rest that the entry books or reports on. Empty for any other entry."""
        return entry.rest or self._titles.get(entry.action, "")

    def is_outcome(self, entry: Entry) -> bool:
        """Whether the entry reports what a rest gave. An instant rest reports that in its own step."""
        return bool(entry.rest) or (entry.action in self._titles and bool(entry.moves))

    def passages(self, entries: Sequence[Entry], places: range) -> Iterator[range]:
        """Split those indexes into ranges, newest first. Each is a whole rest or a single entry."""
        stop = places.stop
        while stop > places.start:
            start = self._start_of_rest(entries, places.start, stop)
            if self._is_worth_folding(entries[start:stop]):
                yield range(start, stop)
            else:
                yield from (range(place, place + 1) for place in reversed(range(start, stop)))
            stop = start

    def _is_worth_folding(self, run: Sequence[Entry]) -> bool:
        """One character's one night reads well enough as its booking and its outcome."""
        outcomes = sum(map(self.is_outcome, run))
        return outcomes > 1 or (outcomes == 1 and sum(bool(self.title(entry)) for entry in run) > 2)

    def _start_of_rest(self, entries: Sequence[Entry], earliest: int, stop: int) -> int:
        """The index at which the rest that ends just before `stop` was booked, or `stop - 1` if none ends there."""
        start = stop - 1
        if (
            start > earliest
            and entries[start - 1].rest
            and _is_skip_line(entries[start], entries[start - 1].at)
        ):
            start -= 1
        if not self.title(entries[start]):
            return start
        for place in range(start - 1, earliest - 1, -1):
            entry, first = entries[place], entries[start]
            if not first.rest and (entry.rest or (entry.action, entry.at) != (first.action, first.at)):
                break
            if self.title(entry):
                start = place
            elif entry.action != "advance":
                break
        stopped_for_it = (
            start > earliest and entries[start].rest and _is_skip_line(entries[start - 1], entries[start].at)
        )
        return start - 1 if stopped_for_it else start

    def folded(self, entries: Sequence[Entry]) -> list[Entry]:
        """The entries, oldest first, with each rest as one."""
        runs = [entries[run.start : run.stop] for run in self.passages(entries, range(len(entries)))]
        return [self.as_one(run) if run[1:] else run[0] for run in reversed(runs)]

    def taken(self, entries: Iterable[Entry]) -> list[str]:
        """`Full Rest ×3` for each kind of rest."""
        return [
            title if times == 1 else f"{title} ×{times}" for title, times in self.counted(entries).items()
        ]

    def counted(self, entries: Iterable[Entry]) -> dict[str, int]:
        """How often each kind of rest was taken by the character who took it most, by title."""
        ends = dict.fromkeys(
            (self.title(entry), entry.about[:1], entry.at) for entry in entries if self.is_outcome(entry)
        )
        most: dict[str, int] = {}
        for (title, _), times in Counter(end[:2] for end in ends).items():
            most[title] = max(times, most.get(title, 0))
        return most

    def as_one(self, run: Sequence[Entry]) -> Entry:
        """Who rested, each one's numbers before and after, and whatever else is worth telling."""
        names = {sheet.id: sheet.name for sheet in self._party}
        healed = {(injury.id, injury.healed_at) for sheet in self._party for injury in sheet.healed}
        outcomes = [entry for entry in run if self.is_outcome(entry)]
        resters = dict.fromkeys(
            person for entry in run if self.title(entry) for person in entry.about[:1] if person in names
        )
        lines: list[tuple[Tone, Wording]] = list(_gains(run, names))
        for entry in run:
            summed = (
                [entry.lines[move.line][1] for move in entry.moves] if names.keys() & entry.about[:1] else []
            )
            setbacks = [
                (tone, words)
                for tone, words in entry.lines
                if tone in ("danger", "warning") and words not in summed
            ]
            if any((subject, entry.at) in healed for subject in entry.about):
                lines.append(("good", entry.text))
            elif self.is_outcome(entry) and setbacks:
                lines += [("plain", entry.text), *setbacks]
            elif not (
                _is_skip_line(entry, entry.at)
                or self._titles.get(entry.action)
                or (entry.rest and entry.about)
            ):
                lines.append(("plain", _shortened(entry)))
        who = f" for {listed((names[person] for person in resters), most=6)}" if resters else ""
        booked = run[0].action in self._titles and run[0].at != run[-1].at
        since = f", since {stamp(run[0].at)}" if booked else ""
        text = wording(f"{listed(self.taken(outcomes))}{who}{since}.")
        return Entry(
            at=run[-1].at,
            action="rest",
            text=text,
            lines=tuple(
                (tone, words.removesuffix(".") if isinstance(words, str) else words) for tone, words in lines
            ),
        )


def _is_skip_line(entry: Entry, at: int) -> bool:
    """Whether it says only that the clock has moved on to that time."""
    return entry.action == "advance" and entry.private and not entry.about and entry.at == at


def _shortened(entry: Entry) -> Wording:
    """Its text, and the first of its lines that is neither a number nor arithmetic."""
    numbers = {move.line for move in entry.moves}
    lines = (line for index, line in enumerate(entry.lines) if index not in numbers)
    said = next((words for tone, words in lines if isinstance(words, str) and tone != "muted"), "")
    return f"{entry.text} {said}" if said and isinstance(entry.text, str) else entry.text


def _gains(run: Sequence[Entry], names: dict[str, str]) -> Iterator[tuple[Tone, str]]:
    """`Kit: Health 3 → 11, SP 0 → 4`, for each character whose numbers moved."""
    moves: dict[str, dict[str, tuple[int, int]]] = {}
    worse = set()
    for entry in (entry for entry in run if entry.about and entry.about[0] in names):
        theirs = moves.setdefault(entry.about[0], {})
        for line, label, before, after in entry.moves:
            theirs[label] = theirs[label][0] if label in theirs else before, after
            if entry.lines[line][0] != "good":
                worse.add(entry.about[0])
    for person, theirs in moves.items():
        if told := [change[1] for label, numbers in theirs.items() if (change := moved(label, *numbers))]:
            yield "plain" if person in worse else "good", f"{names[person]}: {', '.join(told)}"
