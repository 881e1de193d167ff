"""When a refill is due, on both databases."""

import asyncio
from dataclasses import replace

import pytest

from blackjack.rules import CLASSIC, Move
from bot.play import refill
from bot.play.invoker import Invoker
from bot.play.refill import CannotPay
from bot.play.refusals import Refusal
from cogs.solo import service as solo
from cogs.wallet import service as wallet
from db import players, servers
from db.servers import Server
from tests.support import assert_audit_clean

GUILD, LAST = 2**63 + 1, 2**64 - 1


@pytest.mark.parametrize(
    ("left", "server_minimum", "due"), [(9, 10, True), (10, 10, False), (9, 1, True), (49, 50, True), (50, 50, False)]
)
async def test_a_refill_goes_by_the_servers_minimum_and_comes_once(database, shoes, left, server_minimum, due):
    invoker, server = Invoker(LAST, GUILD), Server(min_bet=10 * server_minimum)
    for bet in (500, 500 - left):
        shoes.stack("T T 8 9")
        dealt = await database.write(solo.deal, invoker, str(bet))
        await database.write(solo.move, LAST, dealt.round_id, 0, Move.STAND)
    await database.write(servers.save, GUILD, server)
    with pytest.raises(CannotPay) as refused:
        refill.require_minimum(replace(CLASSIC, min_bet=1000), 10 * left, server, "classic")
    assert refused.value.refill_due == due
    taps = await asyncio.gather(
        *[database.write(wallet.take_refill, invoker, n) for n in (1, 1, 2)], return_exceptions=True
    )
    assert [tap for tap in taps if not isinstance(tap, Refusal)] == [1] * due
    player = await database.read(players.find, LAST)
    assert (player.balance / 10, player.tally.net / 10) == (1000 if due else left, left - 1000)
    await assert_audit_clean(database)
