"""What solo and shared rounds have in common: the deal, a move and the settlement, each with its chips."""

from typing import NamedTuple

from blackjack.payout import settle
from blackjack.round import Round
from blackjack.rules import Move
from blackjack.view import RoundView
from bot.services.refusals import Reason, Refusal
from db import ledger, players, rounds, standings, tables
from db.database import Transaction
from db.ledger import Entry
from db.players import Player
from db.rounds import StoredRound


class Visitor(NamedTuple):
    player_id: int
    guild_id: int | None = None


def button_step(view: RoundView) -> int:
    """The step that a screen's buttons carry. It stays 0 while insurance is asked, as seats answer together."""
    return 0 if view.insuring else view.step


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
        await ledger.post(tx, seat.player_id, Entry.STAKE, stored.id, 0, -seat.wager.bet)
    return dealt


async def make_move(
    tx: Transaction, stored: StoredRound, before: Round, seat: int, move: Move, *, timed_out: bool = False
) -> Round:
    after = before.play(move, seat)
    await rounds.add_move(tx, stored, seat, move, timed_out)
    if raised := after.view.seats[seat].staked - before.view.seats[seat].staked:
        player_id = stored.seats[seat].player_id
        assert player_id is not None
        await ledger.post(tx, player_id, Entry.STAKE, stored.id, stored.step, -raised)
    await settle_if_over(tx, stored, after.view)
    return after


async def settle_if_over(tx: Transaction, stored: StoredRound, view: RoundView) -> None:
    if not view.finished:
        return
    outcomes = [settle(seat, view.dealer) for seat in view.seats]
    await rounds.finish(tx, stored, view.dealer, outcomes)
    # In order of ID, as everything that locks several players does.
    for player_id, outcome in sorted(zip([seat.player_id for seat in stored.seats], outcomes, strict=True)):
        assert player_id is not None
        player = await players.claim(tx, player_id)
        if returned := outcome.returned:
            await ledger.post(tx, player_id, Entry.RETURN, stored.id, 0, returned)
        await players.leave_round(tx, player_id, player.tally.after(outcome, player.balance + returned))
        if stored.guild_id is not None:
            await standings.add_net(tx, player_id, stored.guild_id, outcome.net)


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
