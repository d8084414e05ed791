import sys

import pytest

if sys.platform != "linux":
    pytest.skip("the faults are made with Linux's own means", allow_module_level=True)

from bench.faults import FAULTS, Stage, discord_trouble, kills
from tests.support.loopback import PATIENCE


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
async def test_the_worker_comes_through(fault, fake, tmp_path, postgres):
    stage = Stage(fake, tmp_path, postgres)
    # The others must answer every interaction. Whether they do so in time is for the benchmark.
    if fault not in {kills, discord_trouble}:
        fake.deadline = fake.late_deadline = PATIENCE
    assert await fault(stage, scale=0.1)
