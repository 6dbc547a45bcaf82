import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fixtures.campaigns import PARTY, edit, make_campaign, posix_only
from tests.fixtures.make import sample_document
from tests.table import SYSTEMS
from tracker.engine.base.refusal import Refusal
from tracker.engine.simulation.play import apply
from tracker.engine.views.status import status
from tracker.storage.document import encode, entry_lines, lines_of
from tracker.storage.errors import Damaged, StorageError, TooNew
from tracker.storage.loading import decode, load
from tracker.storage.reading import MAX_FILE_BYTES

SAMPLES = {name: encode(sample_document(system)) for name, system in SYSTEMS.items()}
NAME = Path("Road.sawbones")


@pytest.fixture
def path(tmp_path):
    """Dov (c-1) is past the deadline of an injury (i-3), and Mara (c-2) is resting."""
    crisis = [
        {"do": "injure", "who": "Dov", "name": "Gash", "timer": "1m"},
        {"do": "rest", "who": "Mara"},
        {"do": "advance", "by": "1h"},
    ]
    return make_campaign(tmp_path / "Road.sawbones", PARTY + crisis)


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_saved_campaign_loads_equal(name):
    assert decode(SAMPLES[name], NAME, SYSTEMS) == sample_document(SYSTEMS[name])


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda data: data,
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.rstrip(),
        lambda data: data.replace(b"},\n    {", b"}, {", 1),
        lambda data: json.dumps(json.loads(data), sort_keys=True, indent="\t").encode(),
        lambda data: json.dumps(json.loads(data), indent=2).encode() + b"\n",
        lambda data: json.dumps(json.loads(data), separators=(",", ":")).encode(),
    ],
)
def test_any_layout_of_the_same_json_opens_and_saves_alike(rewrite):
    data = rewrite(SAMPLES["critical"])
    document = decode(data, NAME, SYSTEMS)
    assert document == decode(SAMPLES["critical"], NAME, SYSTEMS)
    assert lines_of(document, data) == entry_lines(document.journal)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "is empty."),
        (b"Name,Health\n", "is not a Sawbones campaign."),
        (b'{"name": "package"}', "is not a Sawbones campaign."),
        (b"\x89PNG\r\n", "is not a Sawbones campaign."),
        (b'{\n  "format": "sawbones",\n  "vers', "is damaged: it is cut short at line 3, column 3."),
        (b'{\n  "format": "sawbones"\n  "version": 1}', "expecting ',' delimiter at line 3, column 3."),
        ('{"format": "sawbones"}'.encode("utf-16"), "is damaged: line 1 is not UTF-8 text."),
        (b'{"format": "sawbones", "version": "1"}', "is damaged at version"),
        (b'{"health": 1, "health": 2}', "“health” is given twice"),
        pytest.param(b'{"a":' * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_file_that_is_no_sound_campaign_gets_one_sentence(data, fault):
    with pytest.raises(Damaged) as caught:
        decode(data, NAME, SYSTEMS)
    assert str(caught.value).startswith("Road.sawbones ")
    assert fault in str(caught.value)


@pytest.mark.parametrize("change", [{"version": 99, "unheard_of": 1}, {"rules": "a fifth"}])
def test_a_file_from_a_newer_version_says_so(path, change):
    edit(path, lambda raw: raw.update(change))
    with pytest.raises(TooNew, match=r"newer version|lacks"):
        load(path, SYSTEMS)


def put(raw, place, value):
    *way, last = place
    for key in way:
        raw = raw[key]
    raw[last] = value


@pytest.mark.parametrize(
    ("place", "value", "fault"),
    [
        (("party", 0, "health"), "5", "party[0].health (Dov): Health must be a whole number."),
        (("party", 1, "health"), 13, "party[1].health (Mara): Health cannot be above its maximum of 12."),
        (("party", 1, "helth"), 3, "party[1].helth (Mara): “helth” is not known here."),
        (("party", 1, "gm_notes"), "x" * 10_001, "limit of 10,000 characters"),
        (("party", 1, "id"), "c-1", "party[1].id (Mara): The id “c-1” is used twice."),
        (("party", 0, "injuries", 0, "timer", "left"), -1, "party[0].injuries[0].timer.left (Gash)"),
        (("next_id",), 2, "next_id: It must be above"),
        (("work", 0, "nights"), 0, "work[0].nights: Nights must be at least 1."),
        (("work", 0, "workers"), ["c-9"], "work[0].workers[0]: No character has the id “c-9”."),
        (("work", 0, "night"), 1, "work[0].night: It must be less than nights, which is 1."),
        (("work", 0, "workers"), [], "work[0].workers: "),
        (("work", 0, "injury"), "i-3", "work[0].injury: No injury of the patient's has the id “i-3”."),
        (("prompts", 0, "who"), "c-9", "prompts[0].who: No character has the id “c-9”."),
        (("prompts", 0, "injury"), "i-9", "prompts[0].injury: No open injury"),
        (("prompts", 0, "kind"), "result", "prompts[0].work: An id is needed."),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_value_or_a_dangling_id_is_named_by_its_place(path, place, value, fault):
    edit(path, lambda raw: put(raw["campaign"], place, value))
    with pytest.raises(Damaged, match=r"is damaged at campaign\.") as caught:
        load(path, SYSTEMS)
    assert fault in str(caught.value)


def test_a_dangling_id_inside_a_piece_of_work_is_named_too():
    squad = SYSTEMS["squad"]
    steps = [
        {"do": "add", "name": "Tank", "max_hits": 20, "hits": 5},
        {"do": "add", "name": "Doc", "max_hits": 9, "medic": {"tier": 1, "rank": 1}},
        {
            "do": "lockdown",
            "takes": "7h",
            "overwatch": "Doc",
            "care": [{"who": "Tank", "medic": "Doc"}],
            "anyway": True,
        },
    ]
    campaign = apply(squad, squad.models.campaign(name="Road"), steps).campaign
    raw = json.loads(encode(sample_document(squad)._replace(campaign=campaign)))
    put(raw, ("campaign", "work", 0, "care", 0, "by"), "c-9")
    with pytest.raises(Damaged, match=r"work\[0\]\.care\[0\]\.by: No character has the id “c-9”"):
        decode(json.dumps(raw).encode(), NAME, SYSTEMS)


def test_an_id_cannot_lead_backups_out_of_their_folder(path):
    edit(path, lambda raw: raw.update(id="../" * 10 + "ab"))
    with pytest.raises(Damaged, match="at id: An id is 32"):
        load(path, SYSTEMS)


def test_a_file_over_the_limit_is_refused_unread(path):
    os.truncate(path, MAX_FILE_BYTES + 1)
    with pytest.raises(StorageError, match="over the limit of 64 MB"):
        load(path, SYSTEMS)


@posix_only
def test_a_pipe_is_refused_rather_than_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(StorageError, match="not an ordinary file"):
        load(tmp_path / "pipe", SYSTEMS)


def places(value, at=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        yield (*at, key)
        yield from places(part, (*at, key))


def plays_or_is_refused(data):
    try:
        document = decode(data, NAME, SYSTEMS)
    except StorageError as error:
        assert "\n" not in str(error)
        return
    assert decode(encode(document), NAME, SYSTEMS) == document
    assert status(document.system, document.campaign)["name"] == document.campaign.name
    try:
        apply(document.system, document.campaign, [{"do": "advance", "by": "2d"}])
    except Refusal as refusal:
        assert refusal.reason


@settings(max_examples=200)
@given(st.data())
def test_a_campaign_with_any_value_changed_plays_or_is_refused(data):
    raw = json.loads(SAMPLES[data.draw(st.sampled_from(sorted(SAMPLES)))])
    del raw["journal"][2:]
    likely = st.sampled_from([None, True, False, 0, 1, -1, 10**6, "", "c-1", "c-99", [], ["c-2"], {}, [{}]])
    put(raw, data.draw(st.sampled_from(list(places(raw)))), data.draw(likely | st.text() | st.floats()))
    plays_or_is_refused(json.dumps(raw).encode())


@given(st.integers(0, len(SAMPLES["critical"])), st.integers(0, 40), st.binary(max_size=8))
def test_a_campaign_with_any_bytes_changed_plays_or_is_refused(start, length, junk):
    plays_or_is_refused(SAMPLES["critical"][:start] + junk + SAMPLES["critical"][start + length :])
