"""Going broke: back to the starting chips, with statistics and history kept."""

from blackjack.chips import CHIP, STARTING_BALANCE
from blackjack.rules import Rules
from bot.play import gameplay
from bot.play.gameplay import Invoker
from bot.play.refusals import CannotPay, Reason, Refusal
from db import players, servers
from db.database import Transaction
from db.servers import Server

BROKE_UNDER = 10 * CHIP


def _threshold(server: Server) -> int:
    """Never a table's minimum, which any player can set as high as they like."""
    return min(max(BROKE_UNDER, server.min_bet), STARTING_BALANCE)


def is_due(balance: int, server: Server) -> bool:
    """For a player with no stake open."""
    return balance < _threshold(server)


def require_minimum(rules: Rules, balance: int, server: Server) -> None:
    """Refuse a balance under the minimum bet, with what it takes to say what would work."""
    if balance < rules.min_bet:
        raise CannotPay(rules, balance, refill_due=is_due(balance, server), binding=server.binding)


async def take(tx: Transaction, invoker: Invoker, ticket: int) -> int:
    """Each ticket refills once. Returns how many refills the player has had."""
    player = await players.lock(tx, invoker.player_id)
    if await players.refilled_with(tx, player, ticket):
        raise Refusal(Reason.REFILLED_ALREADY)
    await gameplay.require_no_stake(tx, player)
    server = await servers.find(tx, invoker.guild_id)
    if not is_due(player.balance, server):
        raise Refusal(Reason.NOT_BROKE, _threshold(server))
    await players.refill(tx, player, ticket)
    return player.tally.refills + 1
