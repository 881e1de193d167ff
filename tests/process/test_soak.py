"""A short run of the soak, and proof that it would notice a loss."""

import pytest

from tests.process.steps import value
from tools.soak.run import Soak, SoakFailure


async def test_sigkill_loses_nothing(discord, tmp_path, database_url):
    soak = Soak(discord, tmp_path, database_url, seed=1)
    while soak.counts["kills"] < 4 or not soak.witness.bets:
        await soak.live_and_die()
    await soak.conclude()
    assert soak.counts["open solo rounds finished"] > 0
    assert any(seen.moves for seen in soak.witness.rounds.values())


async def test_the_soak_notices_a_lost_move(discord, tmp_path, url):
    soak = Soak(discord, tmp_path, url, seed=1)
    while not any(seen.moves for seen in soak.witness.rounds.values()):
        await soak.live_and_die()
    await value(url, "UPDATE seats SET moves = ''")
    with pytest.raises(SoakFailure, match="moves are gone"):
        await soak.conclude()
