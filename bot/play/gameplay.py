"""What solo and shared rounds have in common: the deal, a move and the settlement, each with its chips."""

from typing import NamedTuple

from blackjack.payout import Outcome, settle
from blackjack.round import Round
from blackjack.rules import Move
from blackjack.view import Phase, RoundView
from bot.play.refusals import Reason, Refusal
from db import ledger, players, rounds, stacks, standings, tables
from db.columns import Played
from db.database import Transaction
from db.ledger import Entry
from db.players import Player
from db.rounds import StoredRound, StoredSeat


class Invoker(NamedTuple):
    player_id: int
    guild_id: int | None = None
    name: str = ""  # the same in every server, unlike a nickname
    manager: bool = False  # has Manage Server or Manage Messages here
    language: str = ""
    channel_id: int = 0
    administrator: bool = False  # and so sees every channel


def button_step(view: RoundView) -> int:
    """The step that a screen's buttons carry. It stays 0 while insurance is asked, as seats answer together."""
    return 0 if view.phase is Phase.INSURANCE else view.step


async def lock_existing(tx: Transaction, player_id: int) -> Player:
    """For a button that may have outlived its player's data, and must not bring them back."""
    if not (player := await players.lock(tx, player_id)).era:
        raise Refusal(Reason.DELETED_SINCE)
    return player


async def require_no_stake(tx: Transaction, player: Player) -> None:
    if player.open_table is not None:
        table = await tables.find(tx, player.open_table)
        raise Refusal(Reason.STAKE_AT_TABLE, table.channel_id if table else None)
    if player.open_round is not None:
        raise Refusal(Reason.SOLO_ROUND_OPEN)


async def begin(tx: Transaction, stored: StoredRound) -> Round:
    """Store a new round and take its bets. The caller seats the players, then calls `settle_if_over`."""
    dealt = stored.as_dealt()
    await rounds.insert(tx, stored)
    for seat in stored.seats:
        assert seat.player_id is not None
        await ledger.post(tx, seat.player_id, Entry.STAKE, stored.id, 0, -seat.wager.bet, seat.tournament_id)
        if seat.upfront:
            await _rank(tx, stored, seat, -seat.wager.bet, listed=False)
    return dealt


async def _rank(tx: Transaction, stored: StoredRound, seat: StoredSeat, net: int, *, listed: bool) -> None:
    """Add chips to the server's rankings, if the seat counts in them."""
    if stored.guild_id is not None and seat.player_id is not None and stored.counts(seat):
        await standings.add_net(
            tx, seat.player_id, stored.guild_id, net, bet=seat.wager.bet, dealt_at=stored.dealt_at, listed=listed
        )


async def make_move(tx: Transaction, stored: StoredRound, before: Round, seat: int, played: Played) -> Round:
    after = before.play(played.move, seat)
    await rounds.add_move(tx, stored, seat, played, last=after.view.finished)
    if after.view.finished:  # before any stake, or its row would be held while waiting for the lower IDs
        for settled in sorted([each.player_id or 0 for each in stored.seats]):
            await tx.lock(settled)
    if raised := after.view.seats[seat].staked - before.view.seats[seat].staked:
        player_id = stored.seats[seat].player_id
        assert player_id is not None
        await ledger.post(tx, player_id, Entry.STAKE, stored.id, after.view.step, -raised, stored.tournament_id)
        if stored.seats[seat].upfront:
            await _rank(tx, stored, stored.seats[seat], -raised, listed=True)
    await settle_if_over(tx, stored, after.view)
    return after


async def time_out(tx: Transaction, stored: StoredRound, now: Round) -> Round:
    """One clock has run out: insurance is declined for all who owe an answer, or else the seat in turn stands."""
    if now.view.phase is Phase.INSURANCE:
        while now.view.insuring:
            now = await make_move(tx, stored, now, now.view.mover, Played(Move.DECLINE, timed_out=True))
    else:
        idle = now.view.mover
        while now.view.turn == idle:
            now = await make_move(tx, stored, now, idle, Played(Move.STAND, timed_out=True))
    return now


async def settle_if_over(tx: Transaction, stored: StoredRound, view: RoundView) -> None:
    """The caller has locked every seat's player."""
    if not view.finished:
        return
    outcomes = [settle(seat, view.dealer, view.rules.blackjack_pays) for seat in view.seats]
    await rounds.finish(tx, stored, view.dealer, outcomes)
    if stored.tournament_id is None:
        await _pay_wallets(tx, stored, outcomes)
    else:
        await _pay_stack(tx, stored, stored.tournament_id, outcomes[0])


async def _pay_stack(tx: Transaction, stored: StoredRound, tournament_id: int, outcome: Outcome) -> None:
    seat = stored.seats[0]
    assert seat.player_id is not None
    if outcome.returned:
        await ledger.post(tx, seat.player_id, Entry.RETURN, stored.id, 0, outcome.returned, tournament_id)
    await stacks.leave_round(tx, tournament_id, seat.player_id, seat.wager.balance + outcome.net, early=seat.early)


async def _pay_wallets(tx: Transaction, stored: StoredRound, outcomes: list[Outcome]) -> None:
    for seat, outcome in zip(stored.seats, outcomes, strict=True):
        player_id = seat.player_id
        assert player_id is not None
        player = await players.lock_or_create(tx, player_id)
        if returned := outcome.returned:
            await ledger.post(tx, player_id, Entry.RETURN, stored.id, 0, returned)
        await players.leave_round(tx, player_id, player.tally.after(outcome, player.balance + returned))
        if returned or not seat.upfront:
            await _rank(tx, stored, seat, returned if seat.upfront else outcome.net, listed=seat.upfront)


async def finished_seat(tx: Transaction, player_id: int, round_id: int) -> tuple[StoredRound, int]:
    """A round that is over for every seat, and this player's place in it."""
    stored = await rounds.find(tx, round_id)
    if stored is None:
        raise Refusal(Reason.ROUND_GONE)
    seat = stored.seat_of(player_id)
    if seat is None:
        raise Refusal(Reason.NOT_IN_ROUND)
    if not stored.finished:
        raise Refusal(Reason.ROUND_NOT_OVER)
    return stored, seat
