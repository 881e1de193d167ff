"""Betting at a shared table. Each player's presses touch their own bet, so none is stale because of another's."""

from enum import StrEnum

from blackjack.bets import check_bet, most, require_minimum
from bot.services import play
from bot.services.refusals import Reason, Refusal
from bot.services.tables import BETTING_SECONDS, IDLE_SECONDS, deal, placed_bets
from db import ledger, players, rounds, tables
from db.database import Transaction
from db.ledger import Entry
from db.tables import Bet, Table


class Betting(StrEnum):
    CHIP = "chip"
    MAX = "max"
    CLEAR = "clear"
    PLACE = "place"
    SAME = "same"
    LEAVE = "leave"
    DEAL = "deal"


async def press(tx: Transaction, player_id: int, table_id: int, cycle: int, action: Betting, chip: int = 0) -> bool:
    """False if that betting round has closed without the press having its way."""
    table = await tables.claim(tx, table_id)
    if table is None:
        return False
    if table.playing or table.cycle != cycle:
        placed_twice = action is not Betting.LEAVE and table.cycle == cycle + 1
        stored = await rounds.find(tx, table.round_id or 0) if placed_twice else None
        return stored is not None and stored.seat_of(player_id) is not None
    if action is Betting.DEAL:
        await _deal_now(tx, table, player_id)
        return True
    bet = await tables.bet_of(tx, table.id, player_id)
    if action is Betting.LEAVE:
        await _leave(tx, table, bet)
        return True
    if bet.placed:
        raise Refusal(Reason.BET_PLACED_ALREADY)
    if action in (Betting.PLACE, Betting.SAME):
        await _place(tx, table, bet, same=action is Betting.SAME)
    else:
        top = most(table.rules, await _free_balance(tx, table, player_id))
        amount = {Betting.CHIP: min(bet.amount + chip, top), Betting.MAX: top, Betting.CLEAR: 0}[action]
        await tables.save_bet(tx, table.id, bet._replace(amount=amount))
    return True


async def _free_balance(tx: Transaction, table: Table, player_id: int) -> int:
    """Refuses a player who has a stake elsewhere, or cannot pay this table's minimum."""
    player = await players.claim(tx, player_id)
    await play.require_no_stake(tx, player)
    require_minimum(table.rules, player.balance)
    return player.balance


async def _place(tx: Transaction, table: Table, bet: Bet, *, same: bool) -> None:
    earlier = await placed_bets(tx, table)
    # This may deal, which locks every seat, and locks go in order of ID.
    for seated in sorted(each.player_id for each in (*earlier, bet)):
        await tx.lock(seated)
    balance = await _free_balance(tx, table, bet.player_id)
    if not (amount := bet.last_bet if same else bet.amount):
        raise Refusal(Reason.NO_EARLIER_BET if same else Reason.NO_CHIPS_CHOSEN)
    bet = bet._replace(amount=check_bet(amount, table.rules, balance), placed=table.version)
    await ledger.post(tx, bet.player_id, Entry.HOLD, table.id, table.version, -bet.amount)
    await players.set_table(tx, bet.player_id, table.id)
    await tables.save_bet(tx, table.id, bet)
    if not earlier:
        table.deadline = tx.now + BETTING_SECONDS
    await tables.save(tx, table)
    if len(earlier) + 1 == table.seats:
        await deal(tx, table, [*earlier, bet])


async def _leave(tx: Transaction, table: Table, bet: Bet) -> None:
    if not bet.amount:
        raise Refusal(Reason.NOT_SEATED)
    await tx.lock(bet.player_id)
    await tables.save_bet(tx, table.id, bet._replace(amount=0, placed=0))
    if bet.placed:
        await ledger.post(tx, bet.player_id, Entry.HOLD, table.id, table.version, bet.amount)
        await players.set_table(tx, bet.player_id, None)
        if not await placed_bets(tx, table):
            table.deadline = tx.now + IDLE_SECONDS
        await tables.save(tx, table)


async def _deal_now(tx: Transaction, table: Table, player_id: int) -> None:
    if player_id != table.opener_id:
        raise Refusal(Reason.NOT_THE_OPENER)
    if not (bets := await placed_bets(tx, table)):
        raise Refusal(Reason.NO_BETS)
    await deal(tx, table, bets)
