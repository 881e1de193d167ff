"""What the blackjack-bot command sets up before any subcommand runs."""

import os
import subprocess
import sys
from pathlib import Path


def python(*args, stdin="", **env):
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])} | env
    return subprocess.run(
        [sys.executable, *args], input=stdin.encode(), env=env, stdout=subprocess.PIPE, check=True
    ).stdout


def test_numpy_starts_with_one_thread():
    script = """
import runpy, sys, threadpoolctl, bot.host.cli
assert "numpy" not in sys.modules
try:
    runpy.run_module("bot", run_name="__main__")
finally:
    print({pool["num_threads"] for pool in threadpoolctl.threadpool_info()})
"""
    assert python("-c", script, "advise", "T 6", "T", OPENBLAS_NUM_THREADS="8").splitlines()[-1] == b"{1}"
