import pytest

from tracker.engine.base.body import Region, parts_named, regions_of
from tracker.engine.base.icons import Icon, icon_for


@pytest.mark.parametrize(
    ("location", "name", "regions"),
    [
        ("left arm", "Break", "left_forearm left_upper_arm"),
        ("L. wrist", "", "left_hand"),
        ("", "Cracked ribs", "chest"),
        ("Arm (right)", "", "right_forearm right_upper_arm"),
        ("upper LEFT arm", "", "left_upper_arm"),
        ("left", "Broken leg", "left_shin left_thigh"),
        ("both feet", "", "left_foot right_foot"),
        ("left and right hands", "", "left_hand right_hand"),
        ("left hand and right thigh", "", "left_hand right_thigh"),
        ("hand, left; thigh, right", "", "left_hand right_thigh"),
        ("back of the head", "", "head"),
        ("lower back", "", "abdomen"),
        ("left eye", "", "head"),
        ("Neck", "Cracked ribs", "neck"),
        ("somewhere odd", "Crushed right foot", "right_foot"),
    ],
)
def test_regions_come_from_the_location_or_else_from_the_name(location, name, regions):
    assert list(regions_of(location, name)) == regions.split()


@pytest.mark.parametrize(
    "name",
    ["Broken arm", "Arrow right through the hand", "Left for dead", "Harm", "Armor bite", "Ghoul's leg"],
)
def test_no_side_or_place_is_guessed(name):
    assert regions_of("", name) == ()


def test_a_regions_label_reads_back_as_that_region():
    assert [regions_of(region.label) for region in Region] == [(region,) for region in Region]


def test_a_part_is_known_without_its_side():
    assert parts_named("Broken arm") == {"upper_arm", "forearm"}


@pytest.mark.parametrize(
    ("name", "icon"),
    [("On fire", Icon.FIRE), ("Broken arm", Icon.BONE), ("Stable", Icon.STABLE), ("Severe woe", Icon.INJURY)],
)
def test_a_name_suggests_an_icon(name, icon):
    assert icon_for(name, Icon.INJURY) == icon
