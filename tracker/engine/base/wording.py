"""Small pieces of English."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 day`, `3 days`."""
    return f"{signed(number) if number < 0 else number} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    """`+3`, `−2`, `0`."""
    return f"{number:+}".replace("-", "−") if number else "0"


def listed(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """`Ana, Brom and Cyr`; a list longer than `most` ends in a count."""
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(value: object) -> str:
    """What somebody typed, on one line and short enough for a message."""
    text = " ".join(str(value)[:200].encode(errors="replace").decode().split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def label_of(key: str) -> str:
    """A field's name as a person reads it: `max_health` is `Max health`."""
    words = (word.upper() if word in ("gm", "sp", "exp", "dr") else word for word in key.split("_"))
    return capitalised(" ".join(words))
