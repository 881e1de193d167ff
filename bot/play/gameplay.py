"""What solo and shared rounds have in common: the deal, a move and the settlement, each with its chips."""

from blackjack.payout import settle
from blackjack.round import Round
from blackjack.rules import Move
from blackjack.view import RoundView
from bot.language import phrase
from bot.play import badges, purses
from bot.play.badges import WIN_STREAKS
from bot.play.refusals import DELETED_SINCE, ROUND_GONE, Refusal
from db import Transaction, ledger, players, rounds
from db.badges import Badge
from db.columns import Played
from db.ledger import Entry
from db.players import Player
from db.rounds import StoredRound

_NOT_YOUR_TURN = phrase("It is {player}'s turn.")
_WAITING_FOR_INSURANCE = phrase("You have answered. The table is waiting for other players to answer on insurance.")
_WATCHING_A_TURN = phrase("You have no seat in this round, and it is {player}'s turn. You can bet when it ends.")
_TOO_POOR_TO_INSURE = phrase("Insurance costs half your bet, and you do not have that many chips left.")


def button_step(view: RoundView) -> int:
    """Return the step that a screen's buttons carry. It stays 0 while insurance is asked, as seats answer together."""
    return 0 if view.insuring else view.step


def passive_move(view: RoundView) -> Move:
    """Return the move that ends a decision with no more cards or chips."""
    return Move.DECLINE if view.insuring else Move.STAND


async def lock_existing(tx: Transaction, player_id: int) -> Player:
    """Lock a player, or refuse if they have deleted their data. An old button must not create them again."""
    if not (player := await players.lock(tx, player_id)).exists:
        raise Refusal(DELETED_SINCE)
    return player


async def begin(tx: Transaction, stored: StoredRound) -> Round:
    """Store a new round and take its bets. The caller seats the players, then calls `settle_if_over`."""
    dealt = stored.as_dealt()
    await rounds.insert(tx, stored)
    for seat in stored.seats:
        assert seat.player_id is not None
        await ledger.post(tx, seat.player_id, Entry.STAKE, stored.id, 0, -seat.wager.bet, seat.purse_id)
        if seat.upfront:
            await purses.add_to_rankings(tx, stored, seat, -seat.wager.bet, listed=False)
    return dealt


async def make_move(
    tx: Transaction, stored: StoredRound, before: Round, seat: int, played: Played, lone: Player | None = None
) -> Round:
    """Play and store a move, take any extra stake, and settle the round if that ends it, as `settle_if_over` does."""
    after = before.play(played.move, seat)
    stored.steps().append((before, seat, played.move, after))
    await rounds.add_move(tx, stored, seat, played, last=after.view.finished)
    if after.view.finished:  # lock them all before any stake is taken, as locks must go in order of ID
        for settled in sorted([each.player_id or 0 for each in stored.seats]):
            await tx.lock(settled)
    if raised := after.view.seats[seat].staked - before.view.seats[seat].staked:
        player_id = stored.seats[seat].player_id
        assert player_id is not None
        await ledger.post(tx, player_id, Entry.STAKE, stored.id, after.view.step, -raised, stored.seats[seat].purse_id)
        if stored.seats[seat].upfront:
            await purses.add_to_rankings(tx, stored, stored.seats[seat], -raised, listed=True)
    await settle_if_over(tx, stored, after.view, lone)
    return after


async def time_out(tx: Transaction, stored: StoredRound, now: Round) -> Round:
    """Move for players who are out of time: decline insurance for all who owe an answer, or stand the one in turn."""
    if now.view.insuring:
        while now.view.insuring:
            now = await make_move(tx, stored, now, now.view.mover, Played(Move.DECLINE, timed_out=True))
    else:
        idle = now.view.mover
        while now.view.turn == idle:
            now = await make_move(tx, stored, now, idle, Played(Move.STAND, timed_out=True))
    return now


async def settle_if_over(tx: Transaction, stored: StoredRound, view: RoundView, lone: Player | None = None) -> None:
    """If the round is over, store each seat's outcome, pay its purse and give its badges.

    The caller has locked every player. If it has read a solo round's, it gives that as `lone`, which is updated.
    """
    if not view.finished:
        return
    outcomes = [settle(seat, view.dealer, view.rules.blackjack_pays) for seat in view.seats]
    await rounds.finish(tx, stored, view.dealer, outcomes)
    for seat, outcome in zip(stored.seats, outcomes, strict=True):
        assert seat.player_id is not None
        player = lone or await players.find(tx, seat.player_id)
        await purses.kind_of(seat.purse_id).pay(tx, stored, seat, outcome, player)
        earned = badges.for_cards(outcome, seat.wager.bet, view.dealer, company=len(stored.seats) > 1)
        earned |= int(badges.reached(WIN_STREAKS, player.tally.streak))
        if earned & ~player.badges:
            await badges.award_to_seat(tx, stored, seat, Badge(earned))


async def finished_seat(tx: Transaction, player_id: int, round_id: int) -> tuple[StoredRound, int]:
    """Return a finished round and this player's seat in it, or refuse with the reason."""
    stored = await rounds.find(tx, round_id)
    if stored is None:
        raise Refusal(ROUND_GONE)
    seat = stored.seat_of(player_id)
    if seat is None:
        raise Refusal("You had no seat in that round. `/history` lists yours.")
    if not stored.finished:
        raise Refusal("That round is still in play. Try again once it is over for every seat.")
    return stored, seat


def seat_to_act(stored: StoredRound, view: RoundView, player_id: int) -> int:
    """Return this player's seat if a decision is theirs now, or refuse with the reason."""
    seat, in_turn = stored.seat_of(player_id), stored.seats[view.mover].player_id
    if seat is not None and view.legal(seat):
        return seat
    if not view.insuring:
        raise Refusal(_WATCHING_A_TURN if seat is None else _NOT_YOUR_TURN, player=in_turn)
    if seat is None:
        raise Refusal("You have no seat in this round. You can bet when it ends.")
    raise Refusal(_WAITING_FOR_INSURANCE if view.seats[seat].moves else _TOO_POOR_TO_INSURE)
