"""The use cases of a player's wallet: balance, history, refill and reset."""

from typing import NamedTuple

from bot.play import Invoker, purses, refill
from bot.play.refusals import ANSWERED_ALREADY, Refusal
from db import Transaction, grades, players, rounds, servers, tables
from db.players import Player
from db.rounds import StoredRound, StoredSeat

HISTORY_PAGE = 5


class Balance(NamedTuple):
    chips: int
    at_stake: int
    table_channel_id: int | None
    refill_due: bool


class History(NamedTuple):
    page: int
    pages: int
    rounds: list[tuple[StoredRound, StoredSeat]]  # each finished, with the player's seat
    refills: int = 0


async def chips_at_stake(tx: Transaction, player: Player) -> int:
    """Return what the wallet has in an open round, or placed on a shared table."""
    if player.open_round and (stored := await rounds.find(tx, player.open_round)):
        return stored.as_it_stands().view.seats[stored.seat_of(player.id) or 0].staked
    return 0 if player.open_table is None else (await tables.bet_of(tx, player.open_table, player.id)).amount


async def balance(tx: Transaction, player_id: int, guild_id: int | None) -> Balance:
    player = await players.find(tx, player_id)
    table = None if player.open_table is None else await tables.find(tx, player.open_table)
    at_stake = await chips_at_stake(tx, player)
    return Balance(
        chips=player.balance,
        at_stake=at_stake,
        table_channel_id=table.channel_id if table else None,
        refill_due=not at_stake and refill.is_due(player.balance, await servers.find(tx, guild_id)),
    )


async def history(tx: Transaction, player_id: int, page: int) -> History:
    player = await players.find(tx, player_id)
    if not player.tally.rounds:  # a deletion may still be sweeping some away
        return History(1, 1, [])
    pages = -(-player.tally.rounds // HISTORY_PAGE)
    page = min(max(page, 1), pages)
    latest = await rounds.latest(tx, player_id, player.history_after, HISTORY_PAGE, (page - 1) * HISTORY_PAGE)
    past = [(stored, stored.seats[stored.seat_of(player_id) or 0]) for stored in latest]
    return History(page, pages, past, player.tally.refills)


async def ask_reset(tx: Transaction, player_id: int) -> tuple[int, int]:
    """Return the era for a reset's confirmation, and the balance it would replace. Refuse if chips are at stake."""
    player = await players.find(tx, player_id)
    await purses.require_no_stake(tx, player)
    return player.era, player.balance


async def reset(tx: Transaction, player_id: int, era: int) -> None:
    """Go back to the starting chips with no statistics, if the confirmation's era is still the player's."""
    player = await players.lock(tx, player_id)
    await purses.require_no_stake(tx, player)
    if era != player.era:
        raise Refusal(ANSWERED_ALREADY)
    if player.exists:  # a stranger is fresh already
        await players.start_afresh(tx, player)
        await grades.start_afresh(tx, player_id)


async def take_refill(tx: Transaction, invoker: Invoker, ticket: int) -> int:
    """Refill a broke player, once for each ticket. Return how many refills they have had."""
    player = await players.lock(tx, invoker.player_id)
    if await players.refilled_with(tx, player, ticket):
        raise Refusal("That refill is used. `/balance` shows your chips, and offers another if you need one.")
    await purses.require_no_stake(tx, player)
    server = await servers.find(tx, invoker.guild_id)
    if not refill.is_due(player.balance, server):
        raise Refusal(
            "A refill is for a balance under {amount} chips, so nothing changed. `/deal` starts a round.",
            amount=refill.threshold(server),
        )
    await players.refill(tx, player, ticket)
    return player.tally.refills + 1
