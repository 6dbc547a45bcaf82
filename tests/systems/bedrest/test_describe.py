"""What the window and paper are told of a sheet."""


def test_the_days_left_are_shown_with_their_sum(ward):
    ward.wound(levels=2, minor=3, treatment="success", ago="9d", days_rested=4)
    ward.wound(levels=1, ago="10d", magic=3)
    description = ward.described("Oda")
    assert description.gauges[0].note == "30 days of rest left"
    assert [stage.text for stage in description.sections[0].cards[0].path] == [
        "2 days: 3 minor HP, treated",
        "8 days: 1 level × 12 − 4 rested",
        "20 days: 2 levels × 10",
    ]


def test_wounds_are_listed_as_they_will_heal_and_dated_only_if_the_rest_covers_them(ward):
    ward.wound("total", levels=1, name="Old")
    ward.wound("failure", levels=1, name="New")
    ward.do("rest", who=["Oda"], days=15)
    new, old = ward.described("Oda").injuries
    assert (new.title, new.timer.text, new.timer.when) == ("New", "15 days left", "Day 16")
    assert (old.timer.text, old.timer.when, old.ticks.total) == ("22 days", "of rest to go", 7)
    assert (
        new.note
        == "A level takes 15 days: 10, +5 for no treatment. An untreated wound may bring complications."
    )


def test_a_slip_has_one_box_for_each_day_of_rest_left(ward):
    for minor in (1, 1, 5):
        ward.wound(minor=minor)
    ward.wound("success", levels=1)
    cards = ward.described("Oda").injuries
    assert [card.ticks and card.ticks.total for card in cards] == [1, None, 3, 10]
    assert (cards[-1].needs, ward.left) == ("10 more days after Scratch", 14)


def test_a_character_needs_a_check_then_rest_then_nothing(ward):
    ward.wound(minor=3)
    assert ward.described("Oda").need.text == "Healing check"
    ward.treat("success")
    assert ward.described("Oda").need.text == "2 days of rest"
    ward.do("rest")
    assert ward.described("Oda").need.text == ""


def test_a_scratch_costs_no_level_but_is_not_shown_as_healthy(ward):
    ward.wound(minor=3)
    (gauge,) = ward.described("Oda").gauges
    assert (gauge.reading, gauge.value, gauge.rolled) == ("Scratched", gauge.maximum, False)
