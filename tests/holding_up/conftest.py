import sys

import pytest

from tests.holding_up.machine import set_up


@pytest.fixture
def machine(home):
    if sys.platform != "linux":
        pytest.skip("needs Linux's prlimit, setpriv and /proc")
    with set_up(home) as ready:
        yield ready
