"""Reading, checking and writing rulebooks."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.systems.rulebook.books import ALL, SHIPPED, book, text_of
from tracker.engine.forms.paths import put_at
from tracker.systems.rulebook.format.loading import BadRulebook, from_data, from_toml
from tracker.systems.rulebook.format.writing import as_data, as_toml

HIT = ("actions", "hit", "then", 0)
BLEEDING = ("injuries", "gash", "stages", "bleeding")


@pytest.mark.parametrize("name", ALL)
def test_a_rulebook_survives_export_and_import(name):
    assert from_toml(as_toml(book(name))) == book(name) == from_data(as_data(book(name)))


@pytest.mark.parametrize("name", SHIPPED)
def test_every_copy_of_a_shipped_rulebook_carries_its_licence_and_credit(name):
    source = tomllib.loads(as_toml(book(name)))["source"]
    assert source == tomllib.loads(text_of(name))["source"]
    assert source["name"] and source["licence"] and source["credit"]


def test_the_order_of_stages_is_part_of_a_rulebook():
    data = as_data(book("grit"))
    data["injuries"]["gash"]["stages"] = dict(reversed(data["injuries"]["gash"]["stages"].items()))
    assert from_data(data) != book("grit")


@given(st.text(max_size=30))
def test_any_words_that_are_accepted_survive_export(words):
    try:
        changed = from_data(as_data(book("grit")) | {"notes": words})
    except BadRulebook as refusal:
        assert refusal.faults[0].path == ("notes",)
    else:
        assert from_toml(as_toml(changed)).notes == words


def faults_with(path, value):
    data = as_data(book("grit"))
    put_at(data, path, value)
    with pytest.raises(BadRulebook) as caught:
        from_data(data)
    return caught.value


@pytest.mark.parametrize(
    ("path", "value", "beyond", "message"),
    [
        (("pools", "grit", "max"), "10 + toughnes", (), "Did you mean “toughness”?"),
        (("pools", "grit", "max"), "2d6", (), "Nobody can be asked to roll here."),
        (("pools", "grit", "max"), "grit + 1", (), "cannot depend on what is in it"),
        (("pools", "grit", "mx"), "3", (), "“mx” is not known here. Did you mean “max”?"),
        (("pools", "Hit Points"), {"max": 3}, (), "such as “hit_points”"),
        (("pools", "name"), {"max": 3}, (), "Call it “name_pool”."),
        (("numbers", "grit"), {}, (), "would mean two things"),
        (("numbers", "d6"), {}, (), "would be read as dice"),
        (("numbers", "toughness", "default"), 1.5, (), "must be a whole number"),
        (("numbers", "toughness", "default"), True, (), "its kind must be “flag”"),
        (("actions", "add"), {}, (), "Call it “add_action”."),
        (("actions", "hit", "inputs", "who"), {}, (), "Call it “who_input”."),
        ((*HIT, "harm"), ["gard"], (), "no pool called “gard”. Did you mean “guard”?"),
        ((*HIT, "by"), "healer.medicine", (), "is not known here"),
        ((*HIT, "bye"), "1", (), "Did you mean “by”?"),
        (HIT, {"harn": "grit"}, (), "This is not an effect. Did you mean “harm”?"),
        (HIT, {"harm": "grit"}, ("by",), "By is needed."),
        (HIT, {"end": True}, ("end",), "no injury in question"),
        (HIT, {"run": "stitch"}, ("run",), "Stitch needs a healer"),
        (("actions", "stitch", "on"), "gash.bleding", (), "Did you mean “gash.bleeding”?"),
        (("actions", "stitch", "outcomes", "success"), [{"stage": 1}], ("then", 0, "stage"), "must be text"),
        (("actions", "sleep", "limit", "per"), "injury", (), "not done on an injury"),
        ((*BLEEDING, "every", "time"), "0 minutes", (), "takes no time at all"),
        ((*BLEEDING, "every", "time"), 10, (), "Give a number and a unit"),
        ((*BLEEDING, "every", "tme"), "1h", (), "Did you mean “time”?"),
        ((*BLEEDING, "blocks"), ["slep"], (), "Did you mean “sleep”?"),
        (("triggers", 0, "on"), "harm.grt", (), "Did you mean “harm.grit”?"),
        (("tables",), {"t": {"rows": [{"to": 3}, {"from": 3}]}}, ("t", "rows", 1, "from"), "overlaps"),
    ],
)
def test_a_fault_has_its_place_its_cause_and_a_likely_mend(path, value, beyond, message):
    fault = faults_with(path, value).faults[0]
    assert message in fault.reason
    assert fault.path == (*path, *beyond)


def test_the_reason_names_the_place_as_a_person_counts():
    assert faults_with((*HIT, "by"), "1 +").reason.startswith("At actions.hit.then[1].by: ")


def test_formulas_may_not_go_in_a_circle_or_a_long_chain():
    circle = faults_with(("numbers", "toughness"), {"formula": "max_grit"})
    assert "worked out from one another" in circle.reason
    chain = {f"n{place}": {"formula": f"n{place + 1}"} for place in range(30)}
    numbers = as_data(book("grit"))["numbers"] | chain | {"n30": {}}
    assert "limit of 20" in faults_with(("numbers",), numbers).reason


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "must start with format = 2"),
        ("format = 3\nnew = 1", "newer Sawbones"),
        ("format = 1\ntitle = ", "not TOML"),
        ("format = 1\ntitle = 'x'", "at least one pool"),
        ("#" * 256_001, "limit of 256 kB"),
        ("a = " + "[" * 100_000, "nested far deeper"),
        ("a" + ".a" * 100_000 + " = 1", "nested far deeper"),
        ("a = " + "9" * 100_000, "far too long"),
    ],
    ids=range(8),
)
def test_what_is_no_rulebook_is_refused(text, message):
    with pytest.raises(BadRulebook, match=message):
        from_toml(text)


def places(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in inside:
        yield (*path, key), part
        yield from places(part, (*path, key))


JUNK = (
    None,
    True,
    -1,
    10**30,
    1.5,
    "",
    "?",
    "pool",
    "1/0",
    "\ud800",
    [],
    [None],
    [[]],
    {},
    {"x": 7},
    {"if": 1},
)


@given(st.sampled_from(ALL), st.randoms(use_true_random=True))
@settings(max_examples=200)
def test_anything_in_any_place_is_accepted_or_refused_with_a_reason(name, random):
    data = as_data(book(name))
    everything = list(places(as_data(book(name))))
    put_at(
        data, random.choice(everything)[0], random.choice([random.choice(JUNK), random.choice(everything)[1]])
    )
    try:
        changed = from_data(data)
    except BadRulebook as refusal:
        assert refusal.reason.encode()
    else:
        assert from_toml(as_toml(changed)) == changed


def test_a_table_of_tens_and_units_is_not_rolled_on_one_die():
    table = '[tables.crits]\nroll = "D66"\nrows = [{ from = 11, to = 36 }, { from = 41, to = 66 }]'
    with pytest.raises(BadRulebook, match=r"write “10 \* 1d6 \+ 1d6”"):
        from_toml(f'format = 1\ntitle = "Test"\n[pools.hp]\nmax = "5"\n{table}')
