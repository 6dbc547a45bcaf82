"""The manual's example is the code that runs."""

import re
from pathlib import Path

from tracker.bundle import bundled


def test_every_snippet_in_the_guide_is_in_the_example():
    guide = bundled("docs/writing-a-system.md").read_text(encoding="utf-8")
    example = Path(__file__).with_name("system.py").read_text(encoding="utf-8")
    snippets = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert snippets
    assert [snippet for snippet in snippets if snippet not in example] == []
