"""Betting at a shared table. Each player's presses touch their own bet, so none is stale because of another's."""

from enum import StrEnum

from blackjack.bets import check_bet, most
from bot.language import phrase
from bot.play import purses, refill
from bot.play.invoker import Invoker
from bot.play.refusals import Refusal
from cogs.tables.refusals import TABLE_CLOSED
from cogs.tables.service import seating
from cogs.tables.service.managing import require_control
from cogs.tables.service.playing import IDLE_SECONDS, deal, give_back
from db import ledger, players, rounds, servers, tables, tombstones
from db.database import Transaction
from db.ledger import Entry
from db.tables import Bet, Table, TablePhase

_BETTING_CLOSED = phrase("Betting for that round had already closed, so your press changed nothing.")
_TABLE_FULL = phrase("The table is full, so no bet was taken. A seat will be held for you next round.")
_SEATS_ARE_HELD = phrase(
    "Every seat is held for a few seconds more, so no bet was taken. Try again then. If the table fills, a seat will "
    "be held for you next round."
)
_NO_CHIPS_CHOSEN = phrase("Tap some chips first, then press Place Bet.")
_NO_EARLIER_BET = phrase("You have no earlier bet at this table for Same bet to repeat. Use chips and Place Bet.")
_NOT_THE_OPENER = phrase("Only the table's opener or a manager can deal early. Cards come when the countdown ends.")


class Betting(StrEnum):
    CHIP = "chip"
    MAX = "max"
    CLEAR = "clear"
    PLACE = "place"
    SAME = "same"
    LEAVE = "leave"
    DEAL = "deal"


async def press(
    tx: Transaction, invoker: Invoker, table_id: int, cycle: int, action: Betting, chip: int = 0
) -> str | None:
    """Returns why the press did not have its way, where that is to be said after the table has been shown."""
    table = await tables.lock(tx, table_id)
    if table is None:
        raise Refusal(TABLE_CLOSED)
    if table.phase is TablePhase.CLOSED:
        return TABLE_CLOSED
    bet = await tables.bet_of(tx, table.id, invoker.player_id)
    if table.playing or table.cycle != cycle:
        return await _too_late(tx, table, invoker, bet, cycle, action)
    if action is Betting.DEAL:
        await _deal_now(tx, table, invoker)
        return None
    if action is Betting.LEAVE:
        await _leave(tx, table, bet)
    elif bet.placed:
        raise Refusal("Your bet is already placed. To change it, press Leave and bet again.")
    elif action is Betting.CLEAR:
        if bet.amount:
            await give_back(tx, table, bet)
    elif action in (Betting.CHIP, Betting.MAX):
        top = most(table.rules, await _free_balance(tx, table, invoker, bet))
        await _choose(tx, table, bet, top if action is Betting.MAX else min(bet.amount + chip, top))
    elif turned_away := await _place(tx, table, invoker, bet, same=action is Betting.SAME):
        return turned_away
    await _keep_pace(tx, table)
    return None


async def _too_late(
    tx: Transaction, table: Table, invoker: Invoker, bet: Bet, cycle: int, action: Betting
) -> str | None:
    if action in (Betting.CLEAR, Betting.DEAL):
        return None
    choosing = action in (Betting.CHIP, Betting.MAX)
    closed = None if choosing else _BETTING_CLOSED
    stored = await rounds.find(tx, table.round_id) if table.round_id and table.cycle == cycle + 1 else None
    if stored is None or action is Betting.LEAVE:
        return closed
    if stored.seat_of(bet.player_id) is not None:  # pressed twice
        return None
    wants_a_seat = (
        table.playing if choosing else seating.is_promised(table, bet) or (action is Betting.SAME and bet.last_bet)
    )
    if len(stored.seats) < table.seats or not wants_a_seat or await tombstones.has(tx, table.removals, bet.player_id):
        return closed
    await players.lock_or_create(tx, invoker.player_id, invoker.name)
    await tables.save_bet(tx, table.id, bet._replace(promised=table.cycle))
    return _TABLE_FULL


async def _free_balance(tx: Transaction, table: Table, invoker: Invoker, bet: Bet) -> int:
    """Refuses a player who may not sit here now, has a stake elsewhere, or cannot pay this table's minimum."""
    if await tombstones.has(tx, table.removals, invoker.player_id):
        raise Refusal("You were removed from this table, until it closes. `/deal` still works.")
    if seating.sits_out(table, bet, tx.now):
        raise Refusal("You timed out two rounds running, so you sit out this one. If nobody bets, try in a minute.")
    player = await players.lock_or_create(tx, invoker.player_id, invoker.name)
    await purses.require_no_stake(tx, player)
    if player.balance < table.rules.min_bet:
        refill.require_minimum(table.rules, player.balance, await servers.find(tx, table.guild_id))
    return player.balance


async def _choose(tx: Transaction, table: Table, bet: Bet, amount: int) -> None:
    await tables.save_bet(tx, table.id, bet._replace(amount=amount))
    if table.phase is TablePhase.IDLE and not table.reprieved:
        table.reprieved, table.deadline = True, tx.now + IDLE_SECONDS


async def _place(tx: Transaction, table: Table, invoker: Invoker, bet: Bet, *, same: bool) -> str | None:
    """Why there is no seat, if there is none."""
    bets = await tables.bets(tx, table)
    # This may deal, which locks every seat, and locks go in order of ID.
    for seated in sorted(each.player_id for each in (*seating.placed(bets), bet)):
        await tx.lock(seated)
    balance = await _free_balance(tx, table, invoker, bet)
    if not (amount := bet.last_bet if same else bet.amount):
        raise Refusal(_NO_EARLIER_BET if same else _NO_CHIPS_CHOSEN)
    bet = bet._replace(amount=check_bet(amount, table.rules, balance))
    full = len(seating.placed(bets)) >= table.seats
    if full or not seating.has_room_for(table, bets, bet.player_id, tx.now):
        await tables.save_bet(tx, table.id, bet._replace(promised=table.cycle + 1))
        return _TABLE_FULL if full else _SEATS_ARE_HELD
    await ledger.post(tx, bet.player_id, Entry.HOLD, table.id, table.version, -bet.amount)
    await players.set_table(tx, bet.player_id, table.id)
    await tables.save_bet(tx, table.id, bet._replace(placed=table.version))
    if table.phase is TablePhase.IDLE:
        table.first_bet_at = tx.now
    return None


async def _leave(tx: Transaction, table: Table, bet: Bet) -> None:
    if not (bet.amount or bet.since or bet.promised):
        raise Refusal("You have no bet on this table.")
    await give_back(tx, table, bet._replace(since=0, promised=0))


async def _keep_pace(tx: Transaction, table: Table) -> None:
    bets = await tables.bets(tx, table)
    if table.first_bet_at is not None:
        table.deadline = seating.deal_time(table, bets, table.first_bet_at)
    await tables.save(tx, table)
    if len(seating.placed(bets)) >= table.seats:
        await deal(tx, table)


async def _deal_now(tx: Transaction, table: Table, invoker: Invoker) -> None:
    await require_control(tx, table, invoker, _NOT_THE_OPENER)
    if table.phase is not TablePhase.BETTING:
        raise Refusal("Nobody has placed a bet yet.")
    await deal(tx, table)
