"""One player against the dealer, from either kind of purse."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from blackjack.bets import check_bet, most, parse_bet
from blackjack.rules import AFTER_HOURS, Move, Rules
from blackjack.view import RoundView
from bot.play import gameplay, purses, refill, rules_policy
from bot.play.gameplay import Invoker
from bot.play.purses import Entrant, Purse, TournamentProgress, Wallet
from bot.play.refusals import Reason, Refusal
from db import players, rounds, servers
from db.columns import Played
from db.database import Transaction
from db.players import Player
from db.rounds import StoredRound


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
    choice: str = rules_policy.DEFAULT  # the table that Deal again asks for
    ranked: bool = True
    lesson: bool = False
    refill_due: bool = False
    progress: TournamentProgress | None = None


class Picker(NamedTuple):
    player_id: int
    ticket: int  # lets one picker deal one round
    rules: Rules
    amount: int
    balance: int
    private: bool
    choice: str = rules_policy.DEFAULT
    ranked: bool = True
    suggested: bool = False  # the amount is not the player's own, so a chip replaces it
    progress: TournamentProgress | None = None


async def deal(tx: Transaction, invoker: Invoker, bet: str, table: str | None = None) -> SoloRound:
    purse = await purses.of(tx, await players.lock_or_create(tx, invoker.player_id, invoker.name), invoker.guild_id)
    if unfinished := await _unfinished(tx, invoker, purse):
        return unfinished
    return await _deal(tx, invoker, purse, table, partial(parse_bet, bet))


async def pick(
    tx: Transaction,
    invoker: Invoker,
    ticket: int,
    table: str | None = None,
    amount: int | None = None,
    tournament_id: int | None = None,
) -> Picker | SoloRound:
    """Reads only. With no amount the picker starts at the last bet."""
    purse = await purses.of(tx, await players.find(tx, invoker.player_id), invoker.guild_id, tournament_id)
    if await players.ticket_is_spent(tx, invoker.player_id, ticket):
        return await _latest(tx, purse, invoker.guild_id, Note.STALE)
    if unfinished := await _unfinished(tx, invoker, purse):
        return unfinished
    if purse.done:
        return await _latest(tx, purse, invoker.guild_id, None)
    terms = await purse.terms(tx, invoker, table)
    rules = terms.rules
    bet = min(max(purse.last_bet, rules.min_bet) if amount is None else amount, most(rules, purse.balance))
    return Picker(
        player_id=invoker.player_id,
        ticket=ticket,
        rules=rules,
        amount=bet,
        balance=purse.balance,
        private=terms.private,
        choice=table or rules_policy.DEFAULT,
        ranked=terms.ranked and purse.seat(tx, max(bet, rules.min_bet)).ranked,
        suggested=amount is None,
        progress=await purse.progress(tx) if isinstance(purse, Entrant) else None,
    )


async def place(
    tx: Transaction, invoker: Invoker, ticket: int, table: str, bet: int, tournament_id: int | None = None
) -> SoloRound:
    """Place Bet and Deal again. Each ticket deals once, even if its round is over at once."""
    player = await players.lock_or_create(tx, invoker.player_id, invoker.name)
    purse = await purses.of(tx, player, invoker.guild_id, tournament_id)
    if unfinished := await _unfinished(tx, invoker, purse):
        pressed_twice = await players.ticket_is_spent(tx, player.id, ticket)
        return await _latest(tx, purse, invoker.guild_id, Note.STALE) if pressed_twice else unfinished
    if purse.done or not await players.spend_ticket(tx, player.id, ticket):
        return await _latest(tx, purse, invoker.guild_id, Note.STALE)
    return await _deal(tx, invoker, purse, table, partial(check_bet, bet))


async def place_after_round(
    tx: Transaction, invoker: Invoker, round_id: int, table: str, bet: int, tournament_id: int | None = None
) -> SoloRound:
    """`place`, where the ticket is a round's id. A deletion takes spent tickets, so the round must still be there."""
    player = await players.lock(tx, invoker.player_id)
    if round_id != player.last_solo and not tournament_id and await rounds.find(tx, round_id) is None:
        raise Refusal(Reason.ROUND_GONE)
    return await place(tx, invoker, round_id, table, bet, tournament_id)


async def move(
    tx: Transaction, player_id: int, round_id: int, step: int, wanted: Move, guild_id: int | None = None
) -> SoloRound:
    for key in (round_id, player_id):  # not `rounds.claim`: together, the locks cost no round trip of their own
        await tx.lock(key)
    stored = await rounds.find(tx, round_id)
    if stored is None:
        raise Refusal(Reason.ROUND_GONE)
    if stored.table_id is not None or stored.seats[0].player_id != player_id:
        raise Refusal(Reason.NOT_YOURS)
    if stored.finished:
        # The latest round and not this one, as Deal again may have put a new round on the same message.
        purse = await purses.of(tx, await players.find(tx, player_id), guild_id, stored.tournament_id)
        return await _latest(tx, purse, guild_id, Note.OVER)
    entrant = None  # a wallet need not be read
    if stored.tournament_id:
        entrant = await purses.entrant(tx, Player(player_id), stored.tournament_id)
    now, note = stored.as_it_stands(), None
    if step == stored.step:
        now = await gameplay.make_move(tx, stored, now, 0, Played(wanted))
    else:
        note = Note.STALE
    return await _in_context(tx, _shown(stored, player_id, now.view, note), stored, entrant, guild_id)


async def betting_terms(tx: Transaction, invoker: Invoker, table: str | None) -> tuple[Rules, int, int]:
    """The rules, balance and last bet, for suggesting bets."""
    player = await players.find(tx, invoker.player_id)
    return await rules_policy.rules_for(tx, invoker, table), player.balance, player.last_bet


async def _deal(
    tx: Transaction, invoker: Invoker, purse: Purse, table: str | None, read_bet: Callable[[Rules, int], int]
) -> SoloRound:
    terms, player = await purse.terms(tx, invoker, table), purse.player
    bet = read_bet(terms.rules, purse.balance)
    stored = StoredRound(
        rules=terms.rules,
        seed=player.next_seed,
        phrase=player.phrase,
        seats=[purse.seat(tx, bet)],
        guild_id=invoker.guild_id,
        hints=terms.hints,
        private=terms.private,
        choice=table or rules_policy.DEFAULT,
        ranked=terms.ranked,
        lesson=terms.lesson,
    )
    dealt = await gameplay.begin(tx, stored)
    await purse.enter_round(tx, stored.id, bet)
    await gameplay.settle_if_over(tx, stored, dealt.view)
    return await _in_context(tx, _shown(stored, player.id, dealt.view), stored, purse, invoker.guild_id)


def _shown(stored: StoredRound, player_id: int, view: RoundView, note: Note | None = None) -> SoloRound:
    """Nothing else can move a player's chips during their round, so the seat knows the balance."""
    seat = view.seats[0]
    outcome = view.outcome(seat)
    balance = seat.spare + (outcome.returned if outcome else 0)
    return SoloRound(
        round_id=stored.id,
        player_id=player_id,
        view=view,
        balance=balance,
        hints=stored.hints,
        private=stored.private,
        note=note,
        choice=stored.choice or stored.rules.name,
        ranked=stored.counts(stored.seats[0]),
        lesson=stored.lesson,
    )


async def _in_context(
    tx: Transaction, state: SoloRound, stored: StoredRound, purse: Purse | None, guild_id: int | None
) -> SoloRound:
    """Adds what the round alone does not know: a stack's progress, or whether a wallet is due a refill."""
    if isinstance(purse, Entrant):
        return state._replace(progress=await purse.progress_in(tx, stored.id, stored.seats[0]))
    # The server's minimum is that of every table but one, so for most results the server need not be read.
    rules = state.view.rules
    may_be_due = state.balance < max(rules.min_bet, refill.BROKE_UNDER) or rules == AFTER_HOURS
    if not (state.view.finished and may_be_due):
        return state
    server = purse.server if purse else await servers.find(tx, guild_id)
    return state._replace(refill_due=refill.is_due(state.balance, server))


async def _unfinished(tx: Transaction, invoker: Invoker, purse: Purse) -> SoloRound | None:
    if isinstance(purse, Wallet) and purse.player.open_table is not None:
        await gameplay.require_no_stake(tx, purse.player)
    if purse.open_round is None:
        return None
    stored = await rounds.find(tx, purse.open_round)
    assert stored is not None
    shown = _shown(stored, purse.player.id, stored.as_it_stands().view, Note.UNFINISHED)
    shown = shown._replace(private=stored.private if stored.guild_id == invoker.guild_id else purse.private)
    return await _in_context(tx, shown, stored, purse, invoker.guild_id)


async def _latest(tx: Transaction, purse: Purse, guild_id: int | None, note: Note | None) -> SoloRound:
    stored = await rounds.find(tx, purse.last_round) if purse.last_round else None
    if stored is None:
        raise Refusal(Reason.ROUND_GONE)
    shown = _shown(stored, purse.player.id, stored.as_it_stands().view, note)
    # An old button must not put on show a round that was played somewhere else.
    shown = shown._replace(balance=purse.balance, private=stored.private or stored.guild_id != guild_id)
    return await _in_context(tx, shown, stored, purse, guild_id)
