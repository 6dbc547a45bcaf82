"""A compendium in Fight Club 5e's XML. It is streamed, so its spells and items cost no memory."""

from xml.parsers import expat

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import quoted
from tracker.storage.bestiaries.monster import TOO_MANY, Monster, initiative_of, sheet_of
from tracker.storage.tables.sheet import MAX_ROWS, Sheet

_TAGS = frozenset(("name", "hp", "ac", "init", "dex", "resist", "immune", "vulnerable"))
_DEEPEST = 100


def compendium_sheet(text: str, name: str) -> Sheet:
    """Raises a Refusal."""
    reader, parser = _Reader(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_definitions
    parser.StartElementHandler, parser.EndElementHandler = reader.open, reader.close
    parser.CharacterDataHandler = reader.add_text
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        fault = f"{expat.ErrorString(error.code)} at line {error.lineno:,}, column {error.offset + 1:,}"
        raise Refusal(f"It cannot be read as XML: {fault}.") from None
    return sheet_of(name, map(_monster, reader.monsters))


def _refuse_definitions(_name: str, system_id: str | None, _public_id: str | None, has_subset: bool) -> None:
    if has_subset or system_id:
        raise Refusal(
            "Its DOCTYPE may define entities, which can expand without end. A compendium needs none."
        )


class _Reader:
    """Collects the text of each monster's own tags. A trait's `name` lies deeper, and is passed over."""

    def __init__(self) -> None:
        self.monsters: list[dict[str, list[str]]] = []
        self._path: list[str] = []
        self._pieces: list[str] | None = None

    def open(self, tag: str, _attributes: dict[str, str]) -> None:
        path = self._path
        path.append(tag)
        if path[0] != "compendium":
            raise Refusal(f"It is XML, but not a Fight Club compendium: it starts with {quoted(tag)}.")
        if len(path) > _DEEPEST:
            raise Refusal(f"Its tags are nested over {_DEEPEST} deep.")
        if len(path) == 2 and tag == "monster":
            self.monsters.append({})
            if len(self.monsters) > MAX_ROWS:
                raise Refusal(TOO_MANY)
        elif len(path) == 3 and path[1] == "monster" and tag in _TAGS:
            self._pieces = self.monsters[-1].setdefault(tag, [])
            self._pieces += [", "] if self._pieces else []

    def close(self, _tag: str) -> None:
        self._path.pop()
        if len(self._path) < 3:
            self._pieces = None

    def add_text(self, text: str) -> None:
        if self._pieces is not None:
            self._pieces.append(text)


def _monster(tags: dict[str, list[str]]) -> Monster:
    text = {tag: " ".join("".join(tags.get(tag, ())).split()) for tag in _TAGS}
    initiative = initiative_of(text["init"], text["dex"])
    return Monster(
        text["name"],
        text["hp"],
        "",
        text["ac"],
        initiative,
        text["resist"],
        text["immune"],
        text["vulnerable"],
    )
