"""The box for a length of time that the rules give as dice, such as 1d6 × 10 minutes."""

from collections.abc import Callable
from functools import cache

from tracker.engine.base.dice import Dice
from tracker.engine.base.values import Json
from tracker.engine.forms.blocks import Text, Typed
from tracker.engine.forms.box_values import duration_reader
from tracker.engine.forms.form import Form


def say_how_long(form: Form, key: str, dice: Dice, unit: str) -> Typed:
    """A sentence that takes what the dice showed, or any length of time."""
    field = form.duration(key, unit.title(), unit=unit, required=True, dice=dice)
    if dice.plain:
        form.say("It takes", field, unit)
        return field
    faces = Dice(dice.number, dice.sides)
    # The value is shown with its unit, since `3` alone would be read back as a roll.
    text, read = str(field.value or ""), _reader(dice, unit)
    box = field._replace(label="Roll or time", text=text, read=read, width=10, hint="or a time", dice=faces)
    form.fields[form.fields.index(field)] = box
    length = Text(f"It takes {field.value}", strong=True) if field.value else Text(f"{dice} {unit}", "muted")
    form.say("The die shows" if dice.number == 1 else "The dice show", box, aside=length)
    return box


@cache
def _reader(dice: Dice, unit: str) -> Callable[[str], Json]:
    """A bare number is a roll if the dice can show it, and otherwise a number of units."""
    faces = {str(pips): dice.total(pips) for pips in range(dice.number, dice.number * dice.sides + 1)}
    return lambda text: duration_reader(unit)(str(faces.get(text.strip(), text)))
