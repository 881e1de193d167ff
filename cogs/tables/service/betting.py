"""Betting at a shared table. A press changes only its player's bet, so nobody else's press makes it stale."""

from enum import StrEnum

from blackjack.bets import check_bet, most
from bot.language import phrase
from bot.play import Invoker, Refusal, breaks, purses, refill
from cogs.tables.service import seating
from cogs.tables.service.managing import require_control
from cogs.tables.service.playing import IDLE_SECONDS, TABLE_CLOSED, deal, return_bet, save_with_deal_time, unseat
from db import Transaction, ledger, players, rounds, servers, tables, tombstones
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
    tx: Transaction, invoker: Invoker, table_id: int, round_number: int, action: Betting, chip: int = 0
) -> str | None:
    """Act on a betting button. Return the reason for any refusal that is to be given after the table is redrawn."""
    table = await tables.lock(tx, table_id)
    if table is None:
        raise Refusal(TABLE_CLOSED)
    if table.phase is TablePhase.CLOSED:
        return TABLE_CLOSED
    bet = await tables.bet_of(tx, table.id, invoker.player_id)
    if table.playing or table.next_round != round_number:
        return await _press_after_deal(tx, table, invoker, bet, round_number, action)
    if action is Betting.DEAL:
        await require_control(tx, table, invoker, _NOT_THE_OPENER)
        if table.phase is not TablePhase.BETTING:
            raise Refusal("Nobody has placed a bet yet.")
        await deal(tx, table)
        return None
    if action is Betting.LEAVE:
        if not await unseat(tx, table, bet):
            raise Refusal("You have no bet on this table.")
    elif bet.is_placed:
        raise Refusal("Your bet is already placed. To change it, press Leave and bet again.")
    elif action is Betting.CLEAR:
        if bet.amount:
            await return_bet(tx, table, bet)
    elif action in (Betting.CHIP, Betting.MAX):
        top = most(table.rules, await _require_may_bet(tx, table, invoker, bet))
        amount = top if action is Betting.MAX else min(bet.amount + chip, top)
        await tables.save_bet(tx, table.id, bet._replace(amount=amount))
        if table.phase is TablePhase.IDLE and not table.idle_time_extended:
            table.idle_time_extended, table.deadline = True, tx.now + IDLE_SECONDS
    elif turned_away := await _place(tx, table, invoker, bet, same=action is Betting.SAME):
        return turned_away
    if await save_with_deal_time(tx, table) >= table.seats:
        await deal(tx, table)
    return None


async def _press_after_deal(
    tx: Transaction, table: Table, invoker: Invoker, bet: Bet, round_number: int, action: Betting
) -> str | None:
    """Answer a press for a round that is already dealt. If it was full, reserve the player a seat in the next."""
    if action in (Betting.CLEAR, Betting.DEAL):
        return None
    choosing = action in (Betting.CHIP, Betting.MAX)
    closed = None if choosing else _BETTING_CLOSED
    stored = await rounds.find(tx, table.round_id) if table.round_id and table.next_round == round_number + 1 else None
    if stored is None or action is Betting.LEAVE:
        return closed
    if stored.seat_of(bet.player_id) is not None:  # pressed twice
        return None
    repeats_bet = action is Betting.SAME and bet.last_bet
    wants_a_seat = table.playing if choosing else seating.seat_reserved_for_round(table, bet) or repeats_bet
    if len(stored.seats) < table.seats or not wants_a_seat or await tombstones.has(tx, table.removals, bet.player_id):
        return closed
    await players.lock_or_create(tx, invoker.player_id, invoker.name)
    await breaks.require_none(tx, invoker.player_id)
    await tables.save_bet(tx, table.id, bet._replace(reserved_round=table.next_round))
    return _TABLE_FULL


async def _require_may_bet(tx: Transaction, table: Table, invoker: Invoker, bet: Bet) -> int:
    """Return a player's balance. Refuse one who may not sit here now, has a stake elsewhere, or cannot pay."""
    if await tombstones.has(tx, table.removals, invoker.player_id):
        raise Refusal("You were removed from this table, until it closes. `/deal` still works.")
    if seating.is_sitting_out(table, bet, tx.now):
        raise Refusal("You timed out two rounds running, so you sit out this one. If nobody bets, try in a minute.")
    player = await players.lock_or_create(tx, invoker.player_id, invoker.name)
    await breaks.require_none(tx, player.id)
    await purses.require_no_stake(tx, player)
    if player.balance < table.rules.min_bet:
        refill.require_minimum(table.rules, player.balance, await servers.find(tx, table.guild_id), refill.AT_A_TABLE)
    return player.balance


async def _place(tx: Transaction, table: Table, invoker: Invoker, bet: Bet, *, same: bool) -> str | None:
    """Place a bet and hold its chips. If no seat is free, reserve one in the next round and return the reason."""
    bets = await tables.bets(tx, table)
    # This may deal, which locks every seat, and locks go in order of ID.
    for seated in sorted(each.player_id for each in (*seating.placed_bets(bets), bet)):
        await tx.lock(seated)
    balance = await _require_may_bet(tx, table, invoker, bet)
    if not (amount := bet.last_bet if same else bet.amount):
        raise Refusal(_NO_EARLIER_BET if same else _NO_CHIPS_CHOSEN)
    bet = bet._replace(amount=check_bet(amount, table.rules, balance))
    full = len(seating.placed_bets(bets)) >= table.seats
    if full or not seating.has_room_for(table, bets, bet.player_id, tx.now):
        await tables.save_bet(tx, table.id, bet._replace(reserved_round=table.next_round + 1))
        return _TABLE_FULL if full else _SEATS_ARE_HELD
    await ledger.post(tx, bet.player_id, Entry.HOLD, table.id, table.version, -bet.amount)
    await players.update(tx, bet.player_id, open_table=table.id)
    await tables.save_bet(tx, table.id, bet._replace(placed_version=table.version))
    if table.phase is TablePhase.IDLE:
        table.first_bet_at = tx.now
    return None
