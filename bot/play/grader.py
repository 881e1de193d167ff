"""Grades finished rounds: at once if that is quick, or else in the background, from a queue in the database."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from blackjack.rules import Rules
from blackjack.solver.position import playing_rules
from blackjack.solver.solution import keep_long_hands
from blackjack.solver.strategy import house_edge
from blackjack.training.grading import NEAR_EQUAL, Grade, Graded, grade_seat, situation_of
from blackjack.training.puzzles import Puzzle
from bot.play import badges, purses, skill
from bot.play.exercises import MISSED_PUZZLES
from bot.workers import Worker
from db import grades, rounds, standings
from db.badges import Badge
from db.columns import Played
from db.database import Database, Transaction, Work
from db.grades import ReportCard
from db.players import Player
from db.rounds import StoredRound

log = logging.getLogger(__name__)

SKILL_WINDOW, SKILL_MINIMUM = 200, 50  # skill is over the latest so many decisions, and needs at least so many
BATCH = 100
BACKGROUND = 0  # takes the place of a player's ID in the worker's queue

_NextBatch = Work[[], list[tuple[int, int]]]  # reads up to BATCH (player, round) pairs

# The rules whose tables are solved for hands of any length, with their house edges. Only presets get here.
solved_edges: dict[Rules, float] = {}


class _GradedSeat(NamedTuple):
    player_id: int
    stored: StoredRound
    seat: int
    expected: float  # the net that average luck would have given
    decisions: list[tuple[Graded, Played]]


async def grade_backlog(database: Database, worker: Worker, shares: Sequence[int] = (0,), out_of: int = 1) -> None:
    await grade_all(database, worker, BACKGROUND, lambda tx: grades.ungraded(tx, shares, out_of, BATCH))


async def catch_up(database: Database, worker: Worker, player_id: int) -> None:
    """Grade one player's rounds now, so that what they are about to see includes the latest."""
    await grade_all(database, worker, player_id, lambda tx: grades.ungraded_of(tx, player_id, BATCH))


async def grade_all(database: Database, worker: Worker, asker: int, next_batch: _NextBatch) -> None:
    while batch := await database.read(_load, next_batch):
        await database.write(_save, await worker.run(asker, _grade_batch, batch))
        if len(batch) < BATCH:
            break


async def _load(tx: Transaction, next_batch: _NextBatch) -> list[tuple[int, StoredRound]]:
    """Return the next batch to grade, as pairs of a player's ID and a round."""
    if not (waiting := await next_batch(tx)):
        return []
    found = await grades.rounds_by_id(tx, [round_id for _, round_id in waiting])
    return [(player_id, found[round_id]) for player_id, round_id in waiting]


async def grade_at_once(tx: Transaction, stored: StoredRound, player: Player) -> list[Graded] | None:
    """Grade a solo round as it is settled, if its rules are solved. Otherwise leave it queued, and return None.

    Only a split hand is not looked up. Solving that here costs less than a trip to a worker and a second transaction.
    """
    if playing_rules(stored.rules) not in solved_edges:
        return None
    result, card = _grade(player.id, stored), await grades.report_card(tx, player.id)
    await _save_seat(tx, result, card, player.history_after)
    if stored.purse_id is None:
        await _save_card(tx, player.id, card)
    return [graded for graded, _ in result.decisions]


async def grade_now(
    database: Database, worker: Worker, player_id: int, stored: StoredRound
) -> tuple[list[Graded], Badge]:
    """Grade a solo round ahead of the queue. Return its grades, and its new badges with any that those have earned."""
    result = await worker.run(player_id, _grade, player_id, stored)

    async def save(tx: Transaction) -> Badge:
        await _save(tx, [result])
        return await rounds.badges_of(tx, stored.id, player_id)  # the queue may have got there first

    return [graded for graded, _ in result.decisions], await database.write(save)


def _grade_batch(batch: list[tuple[int, StoredRound]]) -> list[_GradedSeat]:
    return [_grade(*ungraded) for ungraded in batch]


def _grade(player_id: int, stored: StoredRound) -> _GradedSeat:
    index = stored.seat_of(player_id) or 0
    seat = stored.seats[index]
    try:
        rules = playing_rules(stored.rules)
        # The edge comes first: solving the whole table turns most solo decisions into look-ups.
        if (edge := solved_edges.get(rules)) is None:
            edge = house_edge(rules)
            if rules.preset and len(stored.seats) == 1:
                keep_long_hands(rules)
                solved_edges[rules] = edge
        expected = -edge / 100 * seat.wager.bet
        graded = grade_seat(stored.steps(), index) if seat.moves else []
    except Exception:  # one bad round must not block the queue for ever
        log.exception("Could not grade round=%d", stored.id)
        return _GradedSeat(player_id, stored, index, 0.0, [])
    expected -= sum(decision.cost for decision in graded)
    return _GradedSeat(player_id, stored, index, expected, list(zip(graded, seat.moves, strict=True)))


async def _save(tx: Transaction, batch: list[_GradedSeat]) -> None:
    """Store a batch's grades. It locks many players, so it makes only two reads and then just writes."""
    player_ids = sorted({result.player_id for result in batch})
    for player_id in player_ids:
        await tx.lock(player_id)
    waiting = await grades.still_ungraded(tx, [result.stored.id for result in batch])
    cards, changed = await grades.report_cards(tx, player_ids), set()
    for result in batch:
        player_id, stored = result.player_id, result.stored
        if (stored.id, result.seat) not in waiting:  # it was graded meanwhile
            continue
        history_after = waiting[stored.id, result.seat]
        await _save_seat(tx, result, cards[player_id], history_after)
        if stored.purse_id is None and history_after is not None:
            changed.add(player_id)
    for player_id in sorted(changed):
        await _save_card(tx, player_id, cards[player_id])


async def _save_seat(tx: Transaction, result: _GradedSeat, card: ReportCard, history_after: int | None) -> None:
    """Store one seat's grades, and add them to a report card that the caller saves."""
    stored, seat = result.stored, result.stored.seats[result.seat]
    await grades.mark_graded(tx, stored.id, result.seat, result.expected)
    if history_after is None:  # the player's deletion is still under way
        return
    for graded, played in result.decisions:
        if graded.loss > NEAR_EQUAL and not played.timed_out:
            await MISSED_PUZZLES.add(tx, result.player_id, Puzzle.of(graded.decision.position))
    await purses.kind_of(seat.purse_id).add_grades(tx, seat, [graded.loss for graded, _ in result.decisions])
    if stored.purse_id is None:
        await _add_to_report_card(tx, card, result, since_fresh_start=stored.id > history_after)


async def _save_card(tx: Transaction, player_id: int, card: ReportCard) -> None:
    await grades.save_report_card(tx, player_id, card)
    await rank_skill(tx, player_id, card)


async def rank_skill(tx: Transaction, player_id: int, card: ReportCard) -> None:
    """Put a locked player's skill in the rankings, if they have made enough decisions."""
    if len(card.losses) >= SKILL_MINIMUM:
        await standings.set_skill(tx, player_id, skill.average_loss(card.losses))


async def _add_to_report_card(tx: Transaction, card: ReportCard, result: _GradedSeat, since_fresh_start: bool) -> None:
    """Add a round to a report card. One from before the player's fresh start counts only towards their skill."""
    if since_fresh_start:
        card.expected += result.expected
    for graded, played in result.decisions:
        unaided = not (played.hinted or played.removed)
        if unaided and result.stored.is_ranked(result.stored.seats[result.seat]):
            card.losses = [*card.losses, graded.loss][-SKILL_WINDOW:]
            if (run := badges.best_run(card.losses)) in badges.BEST_RUNS.values():
                seat = result.stored.seats[result.seat]
                await badges.award_to_seat(tx, result.stored, seat, badges.reached(badges.BEST_RUNS, run))
        if since_fresh_start:
            card.grades[graded.grade] += unaided
            card.cost += graded.cost
            if graded.grade is not Grade.BEST and not played.removed:
                situation = situation_of(graded.decision.position)
                await grades.add_habit(tx, result.player_id, situation, graded.move, graded.cost)
