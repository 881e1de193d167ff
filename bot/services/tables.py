"""A shared table's life: opening, the deal, turns and deadlines. Betting is in table_bets."""

import secrets
from dataclasses import replace
from typing import NamedTuple

from blackjack.round import Wager
from blackjack.rules import MAX_SEATS, Move, Rules
from blackjack.shoe import commitment, new_seed, table_phrase
from blackjack.view import RoundView
from bot.services import play
from bot.services.refusals import Reason, Refusal
from db import ledger, players, rounds, servers, tables
from db.database import Transaction
from db.ledger import Entry
from db.rounds import StoredRound, StoredSeat
from db.tables import Bet, Table

BETTING_SECONDS = 20
IDLE_SECONDS = 300


class Choices(NamedTuple):
    """What the opener asked for. The rest comes from the server's settings."""

    table: str | None = None
    hit_soft_17: bool | None = None
    min_bet: int | None = None
    max_bet: int | None = None
    seats: int | None = None


class Spot(NamedTuple):
    channel_id: int
    message_id: int | None


class SharedRound(NamedTuple):
    round_id: int
    view: RoundView
    player_ids: tuple[int | None, ...]
    timed_out: tuple[bool, ...]  # stood by the clock
    hints: bool


class TableState(NamedTuple):
    """A table as everyone may see it."""

    table_id: int
    spot: Spot
    opener_id: int | None
    rules: Rules
    seats: int
    turn_seconds: int
    deadline: float
    cycle: int
    next_hash: str
    bets: list[Bet]
    round: SharedRound | None  # in play, or else the last one


async def open_table(
    tx: Transaction, opener_id: int, guild_id: int, channel_id: int, choices: Choices
) -> tuple[int, bool]:
    """The channel's table, and whether it is new."""
    await tx.lock(channel_id)
    if existing := await tables.in_channel(tx, channel_id):
        return existing.id, False
    server = await servers.find(tx, guild_id)
    base = server.rules(choices.table)
    if choices.max_bet is None and (choices.min_bet or 0) > base.max_bet:
        raise Refusal(Reason.LIMIT_LEFT_OUT, base.max_bet)
    if choices.min_bet is None and (choices.max_bet or base.max_bet) < base.min_bet:
        raise Refusal(Reason.LIMIT_LEFT_OUT, base.min_bet)
    rules = replace(
        base.with_soft_17(choices.hit_soft_17),
        min_bet=base.min_bet if choices.min_bet is None else choices.min_bet,
        max_bet=base.max_bet if choices.max_bet is None else choices.max_bet,
    )
    await players.claim(tx, opener_id)  # the table stores their ID, so /privacy must know of them
    table_id = secrets.randbits(53)  # random, because a closed table leaves no row to count on from
    table = Table(
        table_id, guild_id, channel_id, opener_id, rules, choices.seats or MAX_SEATS, server.turn_seconds, new_seed(),
        tx.now + IDLE_SECONDS,
    )  # fmt: skip
    await tables.save(tx, table)
    return table_id, True


async def state(tx: Transaction, table_id: int) -> TableState | None:
    """None once the table has closed."""
    table = await tables.find(tx, table_id)
    if table is None:
        return None
    shared = None
    if table.round_id and (stored := await rounds.find(tx, table.round_id)):
        player_ids = tuple(seat.player_id for seat in stored.seats)
        timed_out = tuple(
            any(each.timed_out and each.move is Move.STAND for each in seat.moves) for seat in stored.seats
        )
        shared = SharedRound(stored.id, stored.as_it_stands().view, player_ids, timed_out, stored.hints)
    return TableState(
        table.id, Spot(table.channel_id, table.message_id), table.opener_id, table.rules, table.seats,
        table.turn_seconds, table.deadline, table.cycle, commitment(table.next_seed), await tables.bets(tx, table.id),
        shared,
    )  # fmt: skip


async def set_message(tx: Transaction, table_id: int, message_id: int) -> None:
    if table := await tables.claim(tx, table_id):
        table.message_id = message_id
        await tables.save(tx, table)


async def placed_bets(tx: Transaction, table: Table) -> list[Bet]:
    return [bet for bet in await tables.bets(tx, table.id) if bet.placed]


async def deal(tx: Transaction, table: Table, bets: list[Bet]) -> None:
    """The held bets become the stakes of a round."""
    seated = {player_id: await players.claim(tx, player_id) for player_id in sorted(bet.player_id for bet in bets)}
    server = await servers.find(tx, table.guild_id)
    seats = [StoredSeat(bet.player_id, Wager(bet.amount, seated[bet.player_id].balance + bet.amount)) for bet in bets]
    phrase = table_phrase(seated[bet.player_id].phrase for bet in bets)
    stored = StoredRound(table.rules, table.next_seed, phrase, seats, table.guild_id, table.id, server.hints)
    for bet in bets:
        await ledger.post(tx, bet.player_id, Entry.HOLD, table.id, table.version, bet.amount)
    dealt = await play.begin(tx, stored)
    for player_id in seated:
        await players.set_table(tx, player_id, table.id, stored.id)
    await play.settle_if_over(tx, stored, dealt.view)
    await tables.clear_bets(tx, table.id)
    table.round_id, table.next_seed, table.turn_seconds = stored.id, new_seed(), server.turn_seconds
    table.cycle += 1
    await _start_clock(tx, table, dealt.view)


async def _start_clock(tx: Transaction, table: Table, view: RoundView) -> None:
    table.playing = not view.finished
    table.deadline = tx.now + (table.turn_seconds if table.playing else IDLE_SECONDS)
    await tables.save(tx, table)


async def _round_in_play(tx: Transaction, table: Table) -> StoredRound:
    stored = await rounds.claim(tx, table.round_id or 0)
    assert stored is not None
    return stored


def seat_to_act(stored: StoredRound, view: RoundView, player_id: int) -> int:
    """This player's seat, if a decision is theirs now."""
    seat = stored.seat_of(player_id)
    if seat is not None and view.legal(seat):
        return seat
    if view.insuring:
        raise Refusal(Reason.WAITING_FOR_INSURANCE)
    raise Refusal(Reason.NOT_YOUR_TURN, stored.seats[view.turn or 0].player_id)


async def move(tx: Transaction, player_id: int, table_id: int, round_id: int, step: int, wanted: Move) -> None:
    """A press for a moment that has passed changes nothing."""
    table = await tables.claim(tx, table_id)
    if table is None or not table.playing or table.round_id != round_id:
        return
    stored = await _round_in_play(tx, table)
    before = stored.as_it_stands()
    if step != play.button_step(before.view):
        return
    after = await play.make_move(tx, stored, before, seat_to_act(stored, before.view, player_id), wanted)
    if not after.view.insuring:  # one clock runs for everyone's insurance
        await _start_clock(tx, table, after.view)


async def due(tx: Transaction) -> list[tuple[int, int]]:
    return await tables.due(tx, tx.now)


async def every_table(tx: Transaction) -> list[tuple[int, int]]:
    return await tables.due(tx, float("inf"))


async def expire(tx: Transaction, table_id: int) -> Spot | None:
    """Act on a deadline that has passed. None if a press or another process got there first."""
    table = await tables.claim(tx, table_id)
    if table is None or table.deadline > tx.now:
        return None
    if table.playing:
        await _time_out(tx, table)
    elif bets := await placed_bets(tx, table):
        await deal(tx, table, bets)
    else:
        await tables.close(tx, table.id)
    return Spot(table.channel_id, table.message_id)


async def _time_out(tx: Transaction, table: Table) -> None:
    stored = await _round_in_play(tx, table)
    now = stored.as_it_stands()
    if now.view.insuring:
        while now.view.insuring:
            now = await play.make_move(tx, stored, now, now.view.turn or 0, Move.DECLINE, timed_out=True)
    else:
        idle = now.view.turn or 0
        while now.view.turn == idle:
            now = await play.make_move(tx, stored, now, idle, Move.STAND, timed_out=True)
    await _start_clock(tx, table, now.view)


async def resume(tx: Transaction, table_id: int) -> Spot | None:
    """After downtime, whatever clock was running starts again in full."""
    table = await tables.claim(tx, table_id)
    if table is None:
        return None
    if table.playing:
        table.deadline = tx.now + table.turn_seconds
    else:
        table.deadline = tx.now + (BETTING_SECONDS if await placed_bets(tx, table) else IDLE_SECONDS)
    await tables.save(tx, table)
    return Spot(table.channel_id, table.message_id)
