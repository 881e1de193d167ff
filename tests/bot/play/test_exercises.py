"""A new kind of exercise gets the spacing of mistakes by making a MistakeQueue."""

from typing import NamedTuple

import pytest

from blackjack.rules import Move
from blackjack.training.puzzles import Puzzle
from bot.play.exercises import MISSED_PUZZLES, MistakeQueue


class Sum(NamedTuple):
    left: int
    right: int


SUMS = MistakeQueue(Sum, ["even", "odd"], lambda question: "odd" if sum(question) % 2 else "even")
ODD, EVEN = Sum(1, 2), Sum(2, 2)


async def test_a_mistake_returns_after_two_answers_then_after_six_and_then_no_more(database):
    await database.write(SUMS.record, 1, ODD, 1, passed=False)
    returns = []
    for answered in range(1, 20):
        if question := await database.read(SUMS.next_due, 1, answered):
            returns.append((answered, question))
            await database.write(SUMS.record, 1, question, answered + 1, passed=True)
    assert returns == [(3, ODD), (10, ODD)]
    assert await database.read(SUMS.count, 1) == 0


@pytest.mark.parametrize(("mixed", "asked"), [(True, [ODD, None, ODD, None]), (False, [ODD] * 4)])
async def test_the_backlog_takes_every_other_question_of_a_mix(database, mixed, asked):
    await database.write(SUMS.add, 1, ODD)
    assert [await database.read(SUMS.next_due, 1, answered, mixed=mixed) for answered in range(4)] == asked


async def test_kinds_queues_and_players_are_kept_apart(database):
    for question in (ODD, EVEN):
        await database.write(SUMS.add, 1, question)
    assert [await database.read(SUMS.next_due, 1, 0, kind) for kind in ("odd", "even")] == [ODD, EVEN]
    assert [await database.read(SUMS.count, player_id) for player_id in (1, 2)] == [2, 0]
    assert await database.read(MISSED_PUZZLES.count, 1) == 0
    assert await database.read(MISSED_PUZZLES.next_due, 1, 0) is None


async def test_a_puzzle_is_stored_under_the_text_that_existing_rows_have(database):
    puzzle = Puzzle("classic", False, (6, 10), 7, (Move.HIT, Move.STAND))
    await database.write(MISSED_PUZZLES.add, 1, puzzle)
    stored = await database.read(lambda tx: tx.row("SELECT puzzle, kind FROM drills"))
    assert tuple(stored) == ('["classic",false,[6,10],7,["hit","stand"]]', "hard")
