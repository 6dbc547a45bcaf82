"""A form turns what was filled in into a step."""

import pytest

from tracker.engine.base.dice import Dice
from tracker.engine.forms.blocks import Option
from tracker.engine.forms.form import Form
from tracker.engine.forms.paths import put_at

SIDES = (Option("left", "Left"), Option("right", "Right"))


def laid_out(table, action, **values):
    form = Form(values)
    table.system.action(action).form(form, table.state)
    return form


def field(form, label):
    return next(field for field in form.fields if field.label == label)


def test_a_field_takes_what_was_filled_in_or_else_its_default():
    form = Form({"amount": 3})
    form.number("amount", "Amount", 1)
    form.number("nights", "Nights", 1)
    form.text("name", "Name")
    assert form.step == {"amount": 3, "nights": 1}


def test_a_hidden_field_and_one_that_only_steers_add_no_input():
    form = Form({"hours": 4, "_way": "right"})
    assert form.choice("_way", "Way", SIDES).value == "right"
    assert form.step == {}


def test_a_choice_that_is_no_longer_offered_falls_back():
    form = Form({"side": "up", "hand": "up", "sides": ["up", "right"]})
    form.choice("side", "Side", SIDES)
    form.choice("hand", "Hand", SIDES, "right")
    form.picks("sides", "Sides", SIDES)
    assert form.step == {"side": "left", "hand": "right", "sides": ["right"]}


def test_a_correction_holds_only_what_changed_including_what_was_cleared():
    form = Form({"vigor": 40, "medicine": 5, "effect": None, "timer": None, "skills": None})
    form.changes_only = True
    form.number("vigor", "Vigor", 40)
    form.number("medicine", "Medicine", 0)
    form.text("effect", "Effect", "Limps")
    form.duration("timer", "Timer", "2 h")
    form.words("skills", "Skills", ["Surgery"])
    assert form.step == {"medicine": 5, "effect": "", "timer": None, "skills": []}


def test_an_inverted_box_is_ticked_when_its_input_is_false():
    tick = Form({"supplies": False}).tick("supplies", "Without supplies", True, inverted=True)
    assert (tick.value, tick.on, tick.off) == (True, False, True)


def test_members_share_one_list():
    form = Form({})
    left, right = form.members("who", SIDES, ["left"])
    assert (form.step, left.off, right.on) == ({"who": ["left"]}, [], ["left", "right"])


@pytest.mark.parametrize(
    ("make", "text", "value"),
    [
        (lambda form: form.number("n", "N"), " −3 ", -3),
        (lambda form: form.number("n", "N"), "3x", "3x"),
        (lambda form: form.number("n", "N"), "", None),
        (lambda form: form.duration("n", "N", unit="minutes"), "4", "4 minutes"),
        (lambda form: form.duration("n", "N", unit="minutes"), "1h", "1h"),
        (lambda form: form.words("n", "N"), "Surgery, , Field medicine", ["Surgery", "Field medicine"]),
        (lambda form: form.numbers("n", "N"), "3, ? -1", [3, None, -1]),
    ],
)
def test_a_box_reads_its_text_and_passes_nonsense_on(make, text, value):
    assert make(Form({})).read(text) == value


def test_a_dropped_row_is_left_out_and_refusals_still_find_their_row():
    form = Form({"care": [{"who": "Ana"}, {"who": "Brom", "items": 2}]})
    for row in form.rows("care"):
        row.text("who", "Who")
        if row.number("items", "Items").value is None:
            row.drop()
    assert form.step == {"care": [{"who": "Brom", "items": 2}]}
    assert form.locate(("care", 0, "items")) == ("care", 1, "items")


def test_buttons_add_and_remove_rows():
    form = Form({"months": [{"days": 1}, {"days": 2}]})
    for button in (form.rows("months")[0].remove_row(), form.add_row("months", "Add", days=30)):
        for path, value in button.change().items():
            put_at(form.values, path, value)
    assert form.values == {"months": [{"days": 2}, {"days": 30}]}


def test_typing_a_templates_name_fills_in_what_was_not_typed(party):
    party.do("template", name="Cracked rib", location="Chest", bleeding=1, recovery="2d6 days")
    form = laid_out(party, "injure", name="cracked rib", bleeding=4)
    assert (form.step["location"], form.step["bleeding"]) == ("Chest", 4)
    assert field(form, "Recovery").dice == Dice(2, 6)


def test_a_new_outsider_is_entered_in_the_same_dialog(party):
    form = laid_out(party, "field_treatment", healer={"name": "Doctor", "first_aid": 60})
    assert form.step["healer"] == {"name": "Doctor", "first_aid": 60}


def test_a_rest_can_start_tonight(party):
    assert laid_out(party, "rest", _start="tonight").step["start"] == "Day 1 22:00:00"


def test_harm_to_someone_resting_asks_whether_it_interrupted(party):
    party.do("rest", who=["Ana"])
    assert "interrupts" in laid_out(party, "damage", who="c-1").step
    assert "interrupts" not in laid_out(party, "damage", who="c-2").step


def test_a_skip_ticks_rest_if_a_night_ends_within_it(party):
    assert "rest" not in laid_out(party, "advance", by="20h").step
    assert laid_out(party, "advance", by="21h").step["rest"] is True  # 22:00 to 05:00


def test_namesakes_can_be_told_apart(party):
    party.do("add", name="Ana", max_health=5)
    options = field(laid_out(party, "damage"), "Character").options
    assert [option.label for option in options] == ["Ana (1)", "Brom", "Cyr", "Ana (2)"]


def test_prompts_due_together_are_answered_in_one_step(party):
    party.work("Ana", "Brom", "1h")
    party.doom("Cyr", "1h")
    party.skip("1h")
    values = laid_out(party, "answer").values
    values["answers"][0]["result"] = {"hits": 2}
    values["answers"][1]["choice"] = "dismiss"
    party.do("answer", **laid_out(party, "answer", **values).step)
    assert (party.prompts, party["Brom"]["health"]) == ([], 7)
