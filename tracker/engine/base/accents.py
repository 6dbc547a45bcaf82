"""Removing case and accents, so that typed text matches names."""

from unicodedata import normalize

_ACCENTS = dict.fromkeys(range(0x300, 0x370))
# Unicode has no decomposition for these.
_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_PLAINER = _ACCENTS | str.maketrans(_LETTERS | {"’": "'"})


def unaccented(text: str) -> str:
    """In lower case and without accents: `jager` for `Jäger`."""
    return text.lower() if text.isascii() else normalize("NFKD", text).casefold().translate(_PLAINER)
