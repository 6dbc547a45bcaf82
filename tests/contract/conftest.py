from random import Random

import pytest

from tests.contract.stories import SEED, SYSTEMS
from tracker.systems import OWN_RULEBOOK


# A system's tests go to one worker, which makes its stories once. The GM's own rulebook starts as Basic.
@pytest.fixture(
    params=[
        pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in SYSTEMS if name != OWN_RULEBOOK
    ]
)
def system(request):
    return SYSTEMS[request.param]


@pytest.fixture
def random():
    return Random(SEED)
