"""Every field of every stored model says whether players see it."""

from typing import get_args

import pytest

from tracker.engine.base.values import Model
from tracker.engine.model.privacy import players_see, privacy_of, without_secrets


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
    for inner in get_args(annotation):
        yield from models_in(inner)


def faults(model):
    """What is wrong with the declarations of that model, and of those that players see inside it."""
    privacy, fields = privacy_of(model), model.model_fields
    declared, name = privacy.seen | privacy.whole | privacy.never, f"{model.__module__}.{model.__name__}"
    found = {f"{name}.{key} is missing from @players_see" for key in fields.keys() - declared}
    found |= {f"{name} has no field {key}" for key in declared - fields.keys()}
    found |= {
        f"{name}.{key} needs a default" for key in privacy.never & fields.keys() if fields[key].is_required()
    }
    for key in privacy.seen & fields.keys():
        found.update(*map(faults, models_in(fields[key].annotation)))
    return found


def test_every_stored_field_says_whether_players_see_it(system):
    assert sorted(faults(system.models.campaign)) == []


@players_see("name secret", never="trap", unless=lambda door: door.secret)
class Door(Model):
    name: str
    secret: bool = False
    trap: str = ""


class LockedDoor(Door):
    key: str = ""


@players_see("doors")
class Room(Model):
    doors: tuple[LockedDoor, ...]


def test_a_field_that_says_nothing_is_found_at_any_depth():
    assert faults(Room) == {f"{__name__}.LockedDoor.key is missing from @players_see"}


def test_declarations_are_inherited_and_apply_at_any_depth():
    room = Room(doors=(LockedDoor(name="North", trap="Pit"), LockedDoor(name="South", secret=True)))

    assert without_secrets(room) == Room(doors=(LockedDoor(name="North"),))


def test_a_field_that_says_nothing_is_withheld():
    assert without_secrets(LockedDoor(name="North", key="Under the mat")) == LockedDoor(name="North")


def test_a_field_that_says_nothing_and_has_no_default_is_named():
    class BarredDoor(Door):
        bar: str

    with pytest.raises(TypeError, match=r"BarredDoor\.bar needs a default"):
        without_secrets(BarredDoor(name="North", bar="Oak"))
