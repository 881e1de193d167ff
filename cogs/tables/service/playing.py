"""Dealing and playing a shared table's rounds, and reading what its message shows."""

from dataclasses import replace
from typing import NamedTuple

from blackjack.round import Round, Wager
from blackjack.rules import Move, Rules
from blackjack.shoe import commitment, new_seed, table_phrase
from blackjack.view import RoundView
from bot.language import phrase
from bot.play import MessageRef, Refusal, gameplay, rules_policy
from cogs.tables.service import seating
from db import Transaction, ledger, players, rounds, servers, tables, tombstones
from db.columns import Played
from db.ledger import Entry
from db.rounds import StoredRound, StoredSeat
from db.servers import Server
from db.tables import Bet, Table, TableNotice, TablePhase

IDLE_SECONDS = 300
TABLE_CLOSED = phrase("That table has closed. `/table` opens a new one.")


class SharedRound(NamedTuple):
    """A round as everyone may see it: without its seed or the hole card."""

    round_id: int
    view: RoundView
    seats: list[StoredSeat]
    hints: bool
    ranked: bool = True
    lesson: bool = False


class TableState(NamedTuple):
    """A table as everyone may see it."""

    table: Table  # see `public_copy`
    next_hash: str
    bets: list[Bet]
    sitting_out: list[int]
    round: SharedRound | None  # in play, or else the last one
    server: Server


def public_copy(table: Table) -> Table:
    """Return a copy of a table for a screen, without the seed of its next round."""
    return replace(table, next_seed=b"")


async def state(tx: Transaction, table_id: int) -> TableState | None:
    """Read what a table's message should show, or return None if the table is gone."""
    if (table := await tables.find(tx, table_id)) is None:
        return None
    if table.clock_waiting_for_screen:  # it starts in full when this screen is shown
        table.deadline = tx.now + clock_seconds(table)
    shared = None
    if table.round_id and (last := await rounds.find(tx, table.round_id)):
        shared = SharedRound(last.id, last.as_it_stands().view, last.seats, last.hints, last.ranked, last.lesson)
    bets = [] if table.playing else await tables.bets(tx, table)
    return TableState(
        table=public_copy(table),
        next_hash=commitment(table.next_seed),
        bets=bets,
        sitting_out=[bet.player_id for bet in bets if not bet.amount and seating.is_sitting_out(table, bet, tx.now)],
        round=shared,
        server=await servers.find(tx, table.guild_id),
    )


def timed_out(seat: StoredSeat) -> bool:
    """Say whether the clock made a seat's last move."""
    return bool(seat.moves) and seat.moves[-1].timed_out and not seat.moves[-1].removed


def message_of(table: Table) -> MessageRef:
    urgent = table.phase in (TablePhase.BETTING, TablePhase.PLAYING)
    return MessageRef("table", table.id, table.channel_id, table.message_id, urgent, table.language)


def clock_seconds(table: Table) -> float:
    """Return the seconds that the clock of the table's present phase starts with."""
    seconds = {TablePhase.PLAYING: table.turn_seconds, TablePhase.BETTING: seating.BETTING_SECONDS}
    return seconds.get(table.phase, IDLE_SECONDS)


def reset_deadline(table: Table, now: float) -> None:
    table.deadline = now + clock_seconds(table)
    if table.phase is TablePhase.BETTING:
        table.first_bet_at = now
    elif table.phase is TablePhase.IDLE:
        table.opened_at = now


async def start_clock(tx: Transaction, table: Table) -> None:
    """Save the table with a new clock, which waits until its screen is shown. At the deadline it is sent again."""
    table.awaited_version = table.version + 1
    reset_deadline(table, tx.now)
    await tables.save(tx, table)


async def return_bet(tx: Transaction, table: Table, bet: Bet) -> None:
    """Take a player's chips off the table, whether placed or still being chosen. The caller saves the table."""
    await tx.lock(bet.player_id)
    await tables.save_bet(tx, table.id, bet._replace(amount=0, placed_version=0))
    if bet.is_placed:
        await ledger.post(tx, bet.player_id, Entry.HOLD, table.id, table.version, bet.amount)
        await players.update(tx, bet.player_id, open_table=None)
        if not seating.placed_bets(await tables.bets(tx, table)):
            table.first_bet_at, table.deadline = None, tx.now + IDLE_SECONDS


async def unseat(tx: Transaction, table: Table, bet: Bet) -> bool:
    """Return a player's bet and drop their claim to a seat. Say whether they had either."""
    if takes_part := bool(bet.amount or bet.seated_since or bet.reserved_round):
        await return_bet(tx, table, bet._replace(seated_since=0, reserved_round=0))
    return takes_part


async def save_with_deal_time(tx: Transaction, table: Table) -> int:
    """Save a table, and work out its deal time again if the countdown has begun. Return how many bets are placed."""
    bets = await tables.bets(tx, table)
    if table.first_bet_at is not None:
        table.deadline = seating.deal_time(table, bets, table.first_bet_at)
    await tables.save(tx, table)
    return len(seating.placed_bets(bets))


async def change_terms(tx: Transaction, table: Table, rules: Rules, seats: int) -> int:
    """Set the rules and seats of the rounds to come. Return how many placed bets no longer fit and were returned."""
    bets = await tables.bets(tx, table)
    same_game = rules_policy.same_game(rules, table.rules)
    standing = [bet for bet in seating.placed_bets(bets) if same_game and rules.min_bet <= bet.amount <= rules.max_bet]
    returned = [bet for bet in seating.placed_bets(bets) if bet not in standing[:seats]]
    for bet in sorted([*returned, *(bet for bet in seating.unplaced_bets(bets) if bet.amount > rules.max_bet)]):
        await return_bet(tx, table, bet)
    table.rules, table.seats = rules, seats
    if not table.closing:
        table.notice = TableNotice.CHANGED_WITH_BETS if returned else TableNotice.CHANGED
    await (tables.save if table.playing else start_clock)(tx, table)
    return len(returned)


async def deal(tx: Transaction, table: Table) -> None:
    """Deal a round to the placed bets. If the server now forbids the table's rules, change those instead."""
    server = await servers.find(tx, table.guild_id)
    if (allowed := rules_policy.bound(table.rules, server)) != table.rules:
        await change_terms(tx, table, allowed, table.seats)
        return
    everyone = await tables.bets(tx, table)
    bets = seating.placed_bets(everyone)
    seated = {bet.player_id: await players.lock_or_create(tx, bet.player_id) for bet in sorted(bets)}
    seats = []
    for bet in bets:
        player = seated[bet.player_id]
        ranked = rules_policy.is_ranked_bet(tx, player, bet.amount, server)
        seats.append(StoredSeat(player.id, Wager(bet.amount, player.balance + bet.amount), ranked=ranked))
        await ledger.post(tx, player.id, Entry.HOLD, table.id, table.version, bet.amount)
    stored = StoredRound(
        rules=table.rules,
        seed=table.next_seed,
        phrase=table_phrase(seated[bet.player_id].phrase for bet in bets),
        seats=seats,
        guild_id=table.guild_id,
        table_id=table.id,
        hints=server.hints,
        ranked=rules_policy.is_ranked(table.rules, server),
        lesson=any(player.is_new for player in seated.values()),
    )
    dealt = await gameplay.begin(tx, stored)
    for player_id in seated:
        await players.update(tx, player_id, open_table=table.id, open_round=stored.id)
    await gameplay.settle_if_over(tx, stored, dealt.view)
    for bet in everyone:
        await tables.save_bet(tx, table.id, seating.after_deal(table, bet, full=len(bets) == table.seats))
    table.round_id, table.next_seed, table.turn_seconds = stored.id, new_seed(), server.turn_seconds
    table.first_bet_at, table.notice, table.idle_time_extended = None, TableNotice.NONE, False
    table.next_round += 1
    await advance(tx, table, stored, dealt)


async def skip_removed_players(tx: Transaction, table: Table, stored: StoredRound, now: Round) -> Round:
    """Decline insurance and stand for each removed player whom the table would wait for."""
    for seat, sitting in enumerate(stored.seats):
        if now.view.legal(seat) and sitting.player_id and await tombstones.has(tx, table.removals, sitting.player_id):
            move = gameplay.passive_move(now.view)
            now = await gameplay.make_move(tx, stored, now, seat, Played(move, timed_out=True, removed=True))
            return await skip_removed_players(tx, table, stored, now)
    return now


async def advance(tx: Transaction, table: Table, stored: StoredRound, now: Round) -> None:
    """Go on to the round's next decision or its result, and start the clock for it."""
    view = (await skip_removed_players(tx, table, stored, now)).view
    table.playing = not view.finished
    if view.finished:
        idle = {seat.player_id for seat in stored.seats if timed_out(seat)}
        for bet in await tables.bets(tx, table):
            if (after := seating.after_round(table, bet, timed_out=bet.player_id in idle)) != bet:
                await tables.save_bet(tx, table.id, after)
    await start_clock(tx, table)


async def round_in_play(tx: Transaction, table: Table) -> StoredRound:
    stored = await rounds.lock(tx, table.round_id) if table.round_id else None
    assert stored is not None
    return stored


async def move(tx: Transaction, player_id: int, table_id: int, round_id: int, step: int, wanted: Move) -> Table | None:
    """Make a player's move, and return the table. A press on an outdated button changes nothing, and returns None."""
    table = await tables.lock(tx, table_id)
    if table is None:
        raise Refusal(TABLE_CLOSED)
    if not table.playing or table.round_id != round_id:
        return None
    stored = await round_in_play(tx, table)
    before = stored.as_it_stands()
    if step != gameplay.button_step(before.view):
        return None
    seat = gameplay.seat_to_act(stored, before.view, player_id)
    after = await gameplay.make_move(tx, stored, before, seat, Played(wanted))
    if after.view.insuring:  # one clock runs for everyone's answer
        await tables.save(tx, table)
    else:
        await advance(tx, table, stored, after)
    return table
