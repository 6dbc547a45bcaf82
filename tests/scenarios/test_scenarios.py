"""Worked cases for each rule system, played through a real campaign file.

A file names its `rules` and lists scenarios. In one, a step marked `refused` must be refused and change
nothing, and `expect` gives the part of the status that must then hold. There, a list of named things may be
written as a table by name, characters stand at the top level, and "none" is null.
"""

import tomllib
from pathlib import Path

import pytest

from tests.table import SYSTEMS
from tracker.cli.commands import rulebook_step
from tracker.engine.base.refusal import Refusal
from tracker.engine.views.status import status
from tracker.session.session import Session
from tracker.session.steps import take_step


def scenarios():
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        book = tomllib.loads(path.read_text(encoding="utf-8"))
        first = [rulebook_step(path.parent / book["rulebook"])] if "rulebook" in book else []
        for scenario in book["scenario"]:
            rules = scenario.get("rules") or book["rules"]
            yield pytest.param(rules, first + scenario["steps"], id=f"{rules}: {scenario['name']}")


def shaped_like(expected, actual):
    """As much of `actual` as `expected` speaks of, written the same way, so that the two can be compared."""
    if isinstance(expected, dict) and isinstance(actual, list):
        actual = {item["name"]: item for item in actual}
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: shaped_like(expected[key], actual[key]) for key in expected if key in actual}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return list(map(shaped_like, expected, actual))
    return "none" if actual is None else actual


def play(session, step):
    if "expect" in step:
        facts = status(session.system, session.campaign)
        facts |= {character["name"]: character for character in facts["party"]}
        assert shaped_like(step["expect"], facts) == step["expect"]
    elif step.get("refused"):
        before = session.path.read_bytes()
        with pytest.raises(Refusal):
            take_step(session, {key: value for key, value in step.items() if key != "refused"})
        assert session.path.read_bytes() == before
    else:
        take_step(session, step)


@pytest.mark.parametrize(("rules", "steps"), list(scenarios()))
def test_scenario(rules, steps, tmp_path):
    path = tmp_path / "scenario.sawbones"
    session = Session.create(path, SYSTEMS[rules], "Scenario")
    try:
        for step in steps:
            play(session, step)
    finally:
        session.close()
    reopened = Session.open(path, SYSTEMS)
    reopened.close()
    assert reopened.campaign == session.campaign
