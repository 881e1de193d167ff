"""A short run of the soak, and proof that it would notice a loss."""

import pytest

from tests.process.steps import value
from tools.soak.run import Soak, SoakFailure


async def kill_until(soak, enough):
    """What a kill meets is left to chance, and on a slow machine a life may see little play."""
    seen = soak.witness
    while not (any(each.moves for each in seen.rounds.values()) and any(seen.results.values()) and enough()):
        assert soak.counts["kills"] < 30
        await soak.live_and_die()


async def test_sigkill_loses_nothing(discord, tmp_path, database_url):
    soak = Soak(discord, tmp_path, database_url, seed=1)
    counts, finished = soak.counts, ("open solo rounds finished", "open tournament hands finished")
    await kill_until(soak, lambda: counts["kills"] >= 4 and soak.witness.bets and all(counts[key] for key in finished))
    await soak.conclude()  # which raises on any loss


async def test_the_soak_notices_a_lost_move_and_a_changed_result(discord, tmp_path, url):
    soak = Soak(discord, tmp_path, url, seed=1)
    await kill_until(soak, lambda: True)
    await value(url, "UPDATE seats SET moves = ''")
    await value(url, "UPDATE stacks SET shown = shown + 10")
    with pytest.raises(SoakFailure, match=r"(?s)moves are gone.*final stacks have changed"):
        await soak.conclude()
