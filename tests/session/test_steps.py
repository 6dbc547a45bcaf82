import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fixtures.campaigns import PARTY
from tests.table import SYSTEMS
from tracker.engine.base.refusal import Refusal
from tracker.engine.simulation.play import apply
from tracker.session.steps import MAX_LINE_BYTES, read_step, step_lines, take_step

SYSTEM = SYSTEMS["critical"]
CAMPAIGN = apply(SYSTEM, SYSTEM.models.campaign(name="Road"), PARTY).campaign
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["Dov", "1h"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


def test_a_bom_crlf_blank_lines_and_a_missing_last_newline_are_taken():
    stream = io.BytesIO(b'\xef\xbb\xbf{"do": "a"}\r\n\r\n  \n{"do": "b"}')
    assert [read_step(line) for line in step_lines(stream)] == [{"do": "a"}, {"do": "b"}]


@pytest.mark.parametrize("length", [MAX_LINE_BYTES, MAX_LINE_BYTES + 1, 3 * MAX_LINE_BYTES + 3])
def test_an_overlong_line_is_one_refusal_and_the_next_line_is_read(length):
    long, after = step_lines(io.BytesIO(b"x" * length + b'\n{"do": "b"}\n'))
    with pytest.raises(Refusal, match="over the limit of 1 MB"):
        read_step(long)
    assert read_step(after) == {"do": "b"}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"do": "add"', "cut short at column 13"),
        (b"[1]", "A step is an object"),
        (b'{"do": "add", "do": "undo"}', "“do” is given twice"),
        (b'{"name": "Ren\xe9e"}', "not UTF-8"),
        (b'{"name": "\\ud800"}', "half of a character"),
        pytest.param(b'{"amount": ' + b"9" * 5000 + b"}", "number is too long", id="digits"),
        pytest.param(b'{"a": ' + b"[" * 21 + b"]" * 21 + b"}", "nested more than 20", id="deep"),
        pytest.param(b"[" * 500_000, "nested too deeply", id="bottomless"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, reason):
    with pytest.raises(Refusal, match=reason):
        read_step(line)


def test_undo_takes_no_input(session):
    with pytest.raises(Refusal, match="“times” is not known"):
        take_step(session, {"do": "undo", "times": 2})


@settings(max_examples=200)
@given(st.data())
def test_any_line_is_applied_or_refused(data):
    action = data.draw(st.sampled_from(SYSTEM.actions))
    inputs = st.dictionaries(st.sampled_from(list(action.inputs.model_fields)), JSON, max_size=3)
    steps = inputs.map(lambda given: json.dumps({"do": action.id, **given}).encode())
    line = data.draw(steps | st.binary() | JSON.map(lambda value: json.dumps(value).encode()))
    try:
        assert apply(SYSTEM, CAMPAIGN, [read_step(line)]).label
    except Refusal as refusal:
        assert refusal.reason.encode()


@settings(max_examples=200)
@given(st.sampled_from(["by", "to"]), st.text("0123456789 .,:-dhmswDayround", max_size=14) | st.text())
def test_any_duration_or_time_moves_the_clock_forward_or_is_refused(key, text):
    line = json.dumps({"do": "advance", key: text}).encode()
    with suppress(Refusal):
        assert apply(SYSTEM, CAMPAIGN, [read_step(line)]).campaign.now >= CAMPAIGN.now
