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


def test_output_is_utf_8_whatever_the_consoles_own_encoding():
    record = '{"cards": ["Th", "9s", "6d", "8c"], "seats": [{"bet": 20, "moves": ["stand"]}]}'
    printed = python("-m", "bot", "replay", "-", stdin=record, PYTHONIOENCODING="cp1252").decode("utf-8")
    assert "10♥ 6♦" in printed
