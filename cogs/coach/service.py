"""Hints and reviews. The transactions do no solving, which is done afterwards on a worker."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack.cards import POINTS, total_of_points
from blackjack.rules import Rules
from blackjack.solver.position import Position
from blackjack.training.grading import Graded, grade_seat
from blackjack.view import RoundView
from bot.play import Invoker, gameplay, purses, rules_policy
from bot.play.refusals import ALREADY_DECIDED, NOT_YOURS, ROUND_GONE, Refusal
from cogs.daily import service as daily
from cogs.solo import service as solo
from cogs.solo.service import SoloRound
from db import Transaction, courses, players, rounds, tables
from db.columns import Played
from db.rounds import Hinted, StoredRound


class Review(NamedTuple):
    round_id: int
    graded: list[Graded]
    played: tuple[Played, ...]
    net: int


class Hinting(NamedTuple):
    view: RoundView
    seat: int
    table_id: int | None
    solo: SoloRound | None  # if there is no table


async def rules_here(tx: Transaction, invoker: Invoker, table: str | None) -> Rules:
    """Return the rules of the named table, else of the player's open round, the channel's table or the server."""
    if table is None:
        player = await players.find(tx, invoker.player_id)
        if player.open_round and (stored := await rounds.find(tx, player.open_round)):
            return stored.rules
        if invoker.channel_id and (shared := await tables.in_channel(tx, invoker.channel_id)):
            return shared.rules
    return await rules_policy.rules_for(tx, invoker, table)


async def take_hint(tx: Transaction, invoker: Invoker, round_id: int, step: int) -> Hinting:
    """Mark a decision as hinted, and return what is needed to solve and show it. So the mark is committed first."""
    player_id = invoker.player_id
    stored = await rounds.lock(tx, round_id)
    if stored is None:
        raise Refusal(ROUND_GONE)
    if stored.table_id is None and stored.seat_of(player_id) is None:
        raise Refusal(NOT_YOURS)
    _require_hints(stored)
    view = stored.as_it_stands().view
    if view.finished or step != gameplay.button_step(view):
        raise Refusal(ALREADY_DECIDED)
    seat = gameplay.seat_to_act(stored, view, player_id)
    await rounds.mark_hint(tx, round_id, seat)
    return Hinting(view, seat, stored.table_id, None if stored.table_id else await solo.show(tx, invoker, stored, view))


async def take_advice(tx: Transaction, player_id: int, asked: Position) -> bool:
    """Count /advise as a hint if it is about the player's open hand, and say if so. Refuse it where hints are off."""
    if any(_is_same_hand(asked, each.hand, each.upcard) for each in await daily.open_questions(tx, player_id)):
        raise Refusal("That hand is your open question in the daily, which has no hints. Answer it first.")
    enrolment = await courses.find(tx, player_id)
    if enrolment and (sitting := enrolment.sitting) and sitting.is_testing and sitting.question:
        _, puzzle = sitting.question
        if _is_same_hand(asked, puzzle.hand, puzzle.upcard):
            raise Refusal("That hand is your open question in the final test, which has no hints. Answer it first.")
    is_hint = False
    for round_id in await rounds.open_ids(tx, player_id):
        stored = await rounds.lock(tx, round_id)
        if stored is None or (seat := stored.seat_of(player_id)) is None:
            continue
        if hinted := _decisions_hinted(asked, stored.as_it_stands().view, seat):
            _require_hints(stored)
            await rounds.mark_hint(tx, round_id, seat, hinted)
            is_hint = True
    return is_hint


def _is_same_hand(asked: Position, hand: Sequence[int], upcard: int) -> bool:
    """Say whether a question matches a hand. Any cards of the same total would give the answer away."""
    return (total_of_points(hand), upcard) == (total_of_points(asked.hand), asked.upcard)


def _decisions_hinted(asked: Position, view: RoundView, index: int) -> Hinted:
    """Return which decisions the advice helps: ALL if insurance or an earlier split hand comes before the one asked."""
    seat = view.seats[index]
    matching = [
        number
        for number, hand in enumerate(seat.hands)
        if (seat.owes_insurance_answer or not hand.closed)
        and _is_same_hand(asked, [POINTS[card] for card in hand.cards], POINTS[view.dealer[0]])
    ]
    if view.finished or not matching:
        return Hinted.NO
    return Hinted.NEXT if matching == [seat.active] and not seat.owes_insurance_answer else Hinted.ALL


def _require_hints(stored: StoredRound) -> None:
    if not stored.hints:
        raise Refusal(purses.kind_of(stored.purse_id).NO_HINTS)


def review(stored: StoredRound, seat: int) -> Review:
    played, net = stored.seats[seat].moves, stored.seats[seat].net
    assert net is not None
    return Review(stored.id, grade_seat(stored.steps(), seat), played, net)
