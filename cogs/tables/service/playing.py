"""A shared table's rounds and what it shows. The table_* modules have its bets, its deadlines and its management."""

from typing import NamedTuple

from blackjack.round import Round, Wager
from blackjack.rules import Move, Rules
from blackjack.shoe import commitment, new_seed, table_phrase
from blackjack.view import Phase as RoundPhase
from blackjack.view import RoundView
from bot.play import gameplay, rules_policy
from bot.play.gameplay import seat_to_act
from bot.play.message_ref import MessageRef
from bot.play.refusals import Refusal
from cogs.tables.refusals import TABLE_CLOSED
from cogs.tables.service import seating
from db import ledger, players, rounds, servers, tables, tombstones
from db.columns import Played
from db.database import Transaction
from db.ledger import Entry
from db.rounds import StoredRound, StoredSeat
from db.servers import Server
from db.tables import Bet, News, Table, TablePhase

IDLE_SECONDS = 300


class SharedRound(NamedTuple):
    round_id: int
    view: RoundView
    player_ids: tuple[int | None, ...]
    timed_out: tuple[bool, ...]  # stood by the clock
    hints: bool
    ranked: bool = True
    lesson: bool = False
    unranked_seats: frozenset[int] = frozenset()
    removed_seats: frozenset[int] = frozenset()  # stood because their player was removed


class TableState(NamedTuple):
    """A table as everyone may see it."""

    table_id: int
    message: MessageRef
    version: int
    clock_waiting_for_screen: bool
    phase: TablePhase
    news: News
    opener_id: int | None
    rules: Rules  # for the next round
    ranked: bool
    seats: int
    turn_seconds: int
    deadline: float
    cycle: int
    next_hash: str
    bets: list[Bet]
    sitting_out: list[int]
    round: SharedRound | None  # in play, or else the last one
    server: Server = Server()


async def state(tx: Transaction, table_id: int) -> TableState | None:
    """None once the table is gone."""
    table = await tables.find(tx, table_id)
    if table is None:
        return None
    stored = await rounds.find(tx, table.round_id) if table.round_id else None
    bets = [] if table.playing else await tables.bets(tx, table)
    server = await servers.find(tx, table.guild_id)
    return TableState(
        table_id=table.id,
        message=message_of(table),
        version=table.version,
        clock_waiting_for_screen=bool(table.unseen),
        phase=table.phase,
        news=table.news,
        opener_id=table.opener_id,
        rules=table.rules,
        ranked=rules_policy.is_ranked(table.rules, server),
        seats=table.seats,
        turn_seconds=table.turn_seconds,
        deadline=tx.now + allowance(table) if table.unseen else table.deadline,
        cycle=table.cycle,
        next_hash=commitment(table.next_seed),
        bets=bets,
        sitting_out=[bet.player_id for bet in bets if not bet.amount and seating.sits_out(table, bet, tx.now)],
        round=_shared(stored) if stored else None,
        server=server,
    )


def _shared(stored: StoredRound) -> SharedRound:
    return SharedRound(
        round_id=stored.id,
        view=stored.as_it_stands().view,
        player_ids=tuple(seat.player_id for seat in stored.seats),
        timed_out=tuple(_timed_out(seat) and seat.moves[-1].move is Move.STAND for seat in stored.seats),
        hints=stored.hints,
        ranked=stored.ranked,
        lesson=stored.lesson,
        unranked_seats=frozenset(index for index, seat in enumerate(stored.seats) if not seat.ranked),
        removed_seats=frozenset(
            index for index, seat in enumerate(stored.seats) if any(each.removed for each in seat.moves)
        ),
    )


def _timed_out(seat: StoredSeat) -> bool:
    return bool(seat.moves) and seat.moves[-1].timed_out and not seat.moves[-1].removed


def message_of(table: Table) -> MessageRef:
    return MessageRef(
        "table",
        table.id,
        table.channel_id,
        table.message_id,
        table.phase in (TablePhase.BETTING, TablePhase.PLAYING),
        table.language,
    )


def allowance(table: Table) -> float:
    """The seconds that the table's present clock starts with."""
    return {TablePhase.PLAYING: table.turn_seconds, TablePhase.BETTING: seating.BETTING_SECONDS}.get(
        table.phase, IDLE_SECONDS
    )


def wind_clock(table: Table, now: float) -> None:
    table.deadline = now + allowance(table)
    if table.phase is TablePhase.BETTING:
        table.first_bet_at = now
    elif table.phase is TablePhase.IDLE:
        table.opened_at = now


async def start_clock(tx: Transaction, table: Table) -> None:
    """It stands still until its screen has landed. If this deadline passes first, the screen is sent again."""
    table.unseen = table.version + 1
    wind_clock(table, tx.now)
    await tables.save(tx, table)


async def give_back(tx: Transaction, table: Table, bet: Bet) -> None:
    """Takes a player's chips off the table, whether placed or still being chosen. The caller saves the table."""
    await tx.lock(bet.player_id)
    await tables.save_bet(tx, table.id, bet._replace(amount=0, placed=0))
    if bet.placed:
        await ledger.post(tx, bet.player_id, Entry.HOLD, table.id, table.version, bet.amount)
        await players.set_table(tx, bet.player_id, None)
        if not seating.placed(await tables.bets(tx, table)):
            table.first_bet_at, table.deadline = None, tx.now + IDLE_SECONDS


async def change_terms(tx: Transaction, table: Table, rules: Rules, seats: int) -> int:
    """A round in play has its own copy. Returns how many bets were given back, as they were placed on other terms."""
    bets = await tables.bets(tx, table)
    same_game = rules_policy.same_game(rules, table.rules)
    standing = [bet for bet in seating.placed(bets) if same_game and rules.min_bet <= bet.amount <= rules.max_bet]
    returned = [bet for bet in seating.placed(bets) if bet not in standing[:seats]]
    for bet in sorted([*returned, *(bet for bet in seating.choosing(bets) if bet.amount > rules.max_bet)]):
        await give_back(tx, table, bet)
    table.rules, table.seats = rules, seats
    if not table.closing:
        table.news = News.CHANGED_WITH_BETS if returned else News.CHANGED
    await (tables.save if table.playing else start_clock)(tx, table)
    return len(returned)


async def deal(tx: Transaction, table: Table) -> None:
    """The held bets become the stakes of a round, unless the server has come to forbid the table's terms."""
    server = await servers.find(tx, table.guild_id)
    if (allowed := rules_policy.bound(table.rules, server)) != table.rules:
        await change_terms(tx, table, allowed, table.seats)
        return
    everyone = await tables.bets(tx, table)
    bets = seating.placed(everyone)
    seated = {
        player_id: await players.lock_or_create(tx, player_id) for player_id in sorted(bet.player_id for bet in bets)
    }
    stored = StoredRound(
        rules=table.rules,
        seed=table.next_seed,
        phrase=table_phrase(seated[bet.player_id].phrase for bet in bets),
        seats=[
            StoredSeat(
                who,
                Wager(amount, seated[who].balance + amount),
                ranked=rules_policy.is_ranked_bet(tx, seated[who], amount, server),
            )
            for who, amount, *_ in bets
        ],
        guild_id=table.guild_id,
        table_id=table.id,
        hints=server.hints,
        ranked=rules_policy.is_ranked(table.rules, server),
        lesson=any(player.is_new for player in seated.values()),
    )
    for bet in bets:
        await ledger.post(tx, bet.player_id, Entry.HOLD, table.id, table.version, bet.amount)
    dealt = await gameplay.begin(tx, stored)
    for player_id in seated:
        await players.set_table(tx, player_id, table.id, stored.id)
    await gameplay.settle_if_over(tx, stored, dealt.view)
    for bet in everyone:
        await tables.save_bet(tx, table.id, seating.after_deal(table, bet, full=len(bets) == table.seats))
    table.round_id, table.next_seed, table.turn_seconds = stored.id, new_seed(), server.turn_seconds
    table.first_bet_at, table.news, table.reprieved = None, News.NONE, False
    table.cycle += 1
    await move_on(tx, table, stored, dealt)


async def pass_over_removed(tx: Transaction, table: Table, stored: StoredRound, now: Round) -> Round:
    """Decline insurance and stand for each removed player whom the table would wait for."""
    for seat, sitting in enumerate(stored.seats):
        if now.view.legal(seat) and sitting.player_id and await tombstones.has(tx, table.removals, sitting.player_id):
            move = Move.DECLINE if now.view.insuring else Move.STAND
            now = await gameplay.make_move(tx, stored, now, seat, Played(move, timed_out=True, removed=True))
            return await pass_over_removed(tx, table, stored, now)
    return now


async def move_on(tx: Transaction, table: Table, stored: StoredRound, now: Round) -> None:
    """To the next decision, or to the result."""
    view = (await pass_over_removed(tx, table, stored, now)).view
    table.playing = not view.finished
    if view.finished:
        idle = {seat.player_id for seat in stored.seats if _timed_out(seat)}
        for bet in await tables.bets(tx, table):
            if (after := seating.after_round(table, bet, timed_out=bet.player_id in idle)) != bet:
                await tables.save_bet(tx, table.id, after)
    await start_clock(tx, table)


async def round_in_play(tx: Transaction, table: Table) -> StoredRound:
    stored = await rounds.lock(tx, table.round_id) if table.round_id else None
    assert stored is not None
    return stored


async def move(tx: Transaction, player_id: int, table_id: int, round_id: int, step: int, wanted: Move) -> None:
    """A press for a moment that has passed changes nothing."""
    table = await tables.lock(tx, table_id)
    if table is None:
        raise Refusal(TABLE_CLOSED)
    if not table.playing or table.round_id != round_id:
        return
    stored = await round_in_play(tx, table)
    before = stored.as_it_stands()
    if step != gameplay.button_step(before.view):
        return
    after = await gameplay.make_move(tx, stored, before, seat_to_act(stored, before.view, player_id), Played(wanted))
    if after.view.phase is RoundPhase.INSURANCE:  # one clock runs for everyone's answer
        await tables.save(tx, table)
    else:
        await move_on(tx, table, stored, after)
