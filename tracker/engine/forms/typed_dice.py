"""Dice that are typed into a box, and rolled without a further key.

A form is laid out again after every keystroke, and what it previews must be what it applies. So the faces are
worked out from a seed, which the window draws when it opens the dialog.
"""

from hashlib import blake2b
from itertools import count

from tracker.engine.base.dice import Dice, read_dice
from tracker.engine.forms.blocks import Typed
from tracker.engine.forms.form import Form

SEED = "_seed"


def dice_in(box: Typed) -> Dice | None:
    """The dice that the box holds, if it holds nothing else."""
    return read_dice(box.value, below_one=True, several_kinds=True) if isinstance(box.value, str) else None


def rolls(form: Form, box: Typed, dice: Dice, times: int, salt: int) -> list[int]:
    """So many totals. They stay the same while the dialog is open. `salt` varies those of a form with no seed."""
    throws = count()

    def face(lowest: int, highest: int) -> int:
        key = repr((form.values.get(SEED), salt, box.path, next(throws))).encode()
        return lowest + int.from_bytes(blake2b(key, digest_size=8).digest()) % (highest - lowest + 1)

    return [dice.roll(face) for _ in range(times)]
