"""A character's portrait as it is stored: a small PNG or JPEG, in Base64."""

from base64 import b64decode
from typing import Annotated

from pydantic import BeforeValidator

LONGEST_PORTRAIT = 12_000
"""In characters of Base64, which is 9 kB of picture."""
_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


def _checked(given: object) -> object:
    if given is None or given == "":
        return ""
    if isinstance(given, str) and len(given) > LONGEST_PORTRAIT:
        raise ValueError("A portrait can take at most 9 kB. Drop it on a card, and it is scaled down.")
    try:
        is_picture = isinstance(given, str) and b64decode(given, validate=True).startswith(_SIGNATURES)
    except ValueError:
        is_picture = False
    if not is_picture:
        raise ValueError("A portrait must be a PNG or JPEG picture, written in Base64.")
    return given


Portrait = Annotated[str, BeforeValidator(_checked)]
