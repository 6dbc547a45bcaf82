from random import Random

import pytest

from tests.contract.stories import SEED, SYSTEMS
from tracker.systems import OWN_RULEBOOK


@pytest.fixture(params=[name for name in SYSTEMS if name != OWN_RULEBOOK])  # that one starts as Basic
def system(request):
    return SYSTEMS[request.param]


@pytest.fixture
def random():
    return Random(SEED)
