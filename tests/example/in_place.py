"""The manual's example, reading its reference and sample from this folder."""

from dataclasses import replace
from pathlib import Path

from tests.example.system import SYSTEM

_HERE = Path(__file__).parent

EXAMPLE = replace(
    SYSTEM, info=replace(SYSTEM.info, reference=str(_HERE / "mettle.md"), sample=str(_HERE / "mettle.jsonl"))
)
