"""One player against the dealer."""

from enum import Enum, auto
from typing import NamedTuple

from blackjack.bets import check_bet, most, parse_bet, require_minimum
from blackjack.round import Wager
from blackjack.rules import Move, Rules
from blackjack.view import RoundView
from bot.services import play
from bot.services.play import Visitor
from bot.services.refusals import Reason, Refusal
from db import players, rounds, servers
from db.database import Transaction
from db.players import Player
from db.rounds import StoredRound, StoredSeat
from db.servers import Server


class Note(Enum):
    """Why a round is shown although nothing changed."""

    UNFINISHED = auto()
    STALE = auto()
    OVER = auto()


class SoloRound(NamedTuple):
    round_id: int
    player_id: int
    view: RoundView
    balance: int
    hints: bool
    private: bool
    note: Note | None = None


class Picker(NamedTuple):
    player_id: int
    ticket: int  # lets one picker deal one round
    rules: Rules
    amount: int
    balance: int
    private: bool


async def deal(tx: Transaction, visitor: Visitor, bet: str, table: str | None = None) -> SoloRound:
    player = await players.claim(tx, visitor.player_id)
    server = await servers.find(tx, visitor.guild_id)
    if unfinished := await _unfinished(tx, visitor, player, server):
        return unfinished
    rules = server.rules(table)
    return await _deal(tx, visitor, player, server, rules, parse_bet(bet, rules, player.balance))


async def pick(
    tx: Transaction, visitor: Visitor, ticket: int, table: str | None = None, amount: int | None = None
) -> Picker | SoloRound:
    """Reads only. With no amount the picker starts at the last bet."""
    player = await players.find(tx, visitor.player_id)
    server = await servers.find(tx, visitor.guild_id)
    if await players.ticket_is_spent(tx, player.id, ticket):
        return await _latest(tx, player, visitor.guild_id, Note.STALE)
    if unfinished := await _unfinished(tx, visitor, player, server):
        return unfinished
    rules = server.rules(table)
    require_minimum(rules, player.balance)
    amount = max(player.last_bet, rules.min_bet) if amount is None else amount
    return Picker(player.id, ticket, rules, min(amount, most(rules, player.balance)), player.balance, server.private)


async def place(tx: Transaction, visitor: Visitor, ticket: int, table: str, bet: int) -> SoloRound:
    """Place Bet and Deal again. Each ticket deals once, even if its round is over at once."""
    player = await players.claim(tx, visitor.player_id)
    server = await servers.find(tx, visitor.guild_id)
    if unfinished := await _unfinished(tx, visitor, player, server):
        pressed_twice = await players.ticket_is_spent(tx, player.id, ticket)
        return await _latest(tx, player, visitor.guild_id, Note.STALE) if pressed_twice else unfinished
    if not await players.spend_ticket(tx, player.id, ticket):
        return await _latest(tx, player, visitor.guild_id, Note.STALE)
    rules = server.rules(table)
    return await _deal(tx, visitor, player, server, rules, check_bet(bet, rules, player.balance))


async def move(
    tx: Transaction, player_id: int, round_id: int, step: int, wanted: Move, guild_id: int | None = None
) -> SoloRound:
    stored = await rounds.claim(tx, round_id)
    if stored is None:
        raise Refusal(Reason.ROUND_GONE)
    if stored.table_id is not None or stored.seats[0].player_id != player_id:
        raise Refusal(Reason.NOT_YOURS)
    if stored.finished:
        # The latest round and not this one, as Deal again may have put a new round on the same message.
        return await _latest(tx, await players.find(tx, player_id), guild_id, Note.OVER)
    if step != stored.step:
        return _shown(stored, player_id, stored.as_it_stands().view)._replace(note=Note.STALE)
    after = await play.make_move(tx, stored, stored.as_it_stands(), 0, wanted)
    return _shown(stored, player_id, after.view)


async def betting_terms(tx: Transaction, visitor: Visitor, table: str | None) -> tuple[Rules, int, int]:
    """The rules, balance and last bet, for suggesting bets."""
    player = await players.find(tx, visitor.player_id)
    return (await servers.find(tx, visitor.guild_id)).rules(table), player.balance, player.last_bet


async def _deal(tx: Transaction, visitor: Visitor, player: Player, server: Server, rules: Rules, bet: int) -> SoloRound:
    seat = StoredSeat(player.id, Wager(bet, player.balance))
    stored = StoredRound(
        rules, player.next_seed, player.phrase, [seat], visitor.guild_id, hints=server.hints, private=server.private
    )
    dealt = await play.begin(tx, stored)
    await players.enter_solo_round(tx, player.id, stored.id, bet)
    await play.settle_if_over(tx, stored, dealt.view)
    return _shown(stored, player.id, dealt.view)


def _shown(stored: StoredRound, player_id: int, view: RoundView) -> SoloRound:
    """Nothing else can move a player's chips during their round, so the seat knows the balance."""
    seat = view.seats[0]
    outcome = view.outcome(seat)
    balance = seat.spare + (outcome.returned if outcome else 0)
    return SoloRound(stored.id, player_id, view, balance, stored.hints, stored.private)


async def _unfinished(tx: Transaction, visitor: Visitor, player: Player, server: Server) -> SoloRound | None:
    if player.open_table is not None:
        await play.require_no_stake(tx, player)
    if player.open_round is None:
        return None
    stored = await rounds.find(tx, player.open_round)
    assert stored is not None
    private = stored.private if stored.guild_id == visitor.guild_id else server.private
    return _shown(stored, player.id, stored.as_it_stands().view)._replace(note=Note.UNFINISHED, private=private)


async def _latest(tx: Transaction, player: Player, guild_id: int | None, note: Note) -> SoloRound:
    stored = await rounds.find(tx, player.last_solo) if player.last_solo else None
    if stored is None:
        raise Refusal(Reason.ROUND_GONE)
    shown = _shown(stored, player.id, stored.as_it_stands().view)
    # An old button must not put on show a round that was played somewhere else.
    return shown._replace(note=note, balance=player.balance, private=stored.private or stored.guild_id != guild_id)
