"""The manual's example, reading its reference and sample from this folder."""

from pathlib import Path

from tests.example.system import Mettle


class InPlace(Mettle):
    reference = str(Path(__file__).with_name("mettle.md"))
    sample = str(Path(__file__).with_name("mettle.jsonl"))


EXAMPLE = InPlace()
