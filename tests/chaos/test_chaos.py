"""About a minute of the simulation. `make chaos` runs it for longer."""

import os
import shlex
import subprocess
import sys

import pytest

from tools.chaos.mended import MENDED
from tools.chaos.run import simulate

ONE_STORM = 1


@pytest.fixture(autouse=True)
def seeded_chance():
    """Overrides the suite's, as the simulation seeds itself."""


@pytest.mark.parametrize("seed", range(1, 13))
def test_every_invariant_holds(seed):
    world = simulate(seed, ONE_STORM)
    assert world.breach is None, world.report()
    assert world.counts["interactions answered"] and world.counts["stakes"] and world.counts["messages compared"]


def test_a_fault_is_found_and_the_printed_command_gives_the_same_run():
    """The replay has cold caches and another order in its sets, and every request and its time must be the same."""
    name, seed = "edits-unpaced", 12
    with MENDED[name].put_back():
        world = simulate(seed, ONE_STORM)
    assert world.breach.invariant is MENDED[name].breaks
    report = world.report("--put-back", name)
    command = [sys.executable, "-m", "tools.chaos", *shlex.split(shlex.split(report.partition("ARGS=")[2])[0])]
    replay = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONHASHSEED": "1"})
    assert replay.returncode == 1
    assert f"{report}\nDigest: {world.digest.hexdigest()}" in replay.stdout
