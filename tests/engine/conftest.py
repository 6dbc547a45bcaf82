import pytest

from tests.table import Table
from tracker.engine.simulation.conditions.character_ticks import CharacterTicks


class Party(Table):
    """Ana, Brom and Cyr under Critical Injuries, which has work, rests, results and deadlines to drive."""

    def __init__(self, names=("Ana", "Brom", "Cyr")):
        super().__init__("critical")
        for name in names:
            self.do("add", name=name, max_health=20, health=10)

    @property
    def now(self):
        return self.status["now"]

    @property
    def prompts(self):
        return [(prompt["kind"], prompt["who"]) for prompt in self.status["prompts"]]

    def skip(self, by):
        return self.do("advance", by=by)

    def work(self, healer, who, takes, hits=None, **inputs):
        """Deals 5 damage and starts to treat it. With no Hits, the result is left to be asked for."""
        self.do("damage", who=who, amount=5, interrupts=False)
        result = None if hits is None else {"success": True, "hits": hits}
        return self.do("field_treatment", healer=healer, who=who, takes=takes, result=result, **inputs)

    def doom(self, who, timer, **fields):
        return self.do("injure", who=who, **{"name": "Gash", "timer": timer, **fields})


@pytest.fixture
def new_party():
    return Party


@pytest.fixture
def party():
    return Party()


@pytest.fixture
def played(monkeypatch):
    """Counts the times that a system is asked to harm or heal."""
    calls, apply = [], CharacterTicks._apply
    monkeypatch.setattr(CharacterTicks, "_apply", lambda *given: calls.append(1) or apply(*given))
    return calls
