"""A stored miss keeps its index, which a later version may have changed."""

from contextlib import closing

import pytest

from blackjack.counting.drills import Choice, Deviation
from blackjack.rules import CLASSIC, Move
from blackjack.solver.position import position_from
from blackjack.training.puzzles import Puzzle
from bot.play.invoker import Invoker
from bot.workers import Worker
from cogs.counting import service
from db import players
from db.counting import Step, StepProgress, save_progress
from tests.cogs.counting.learner import ANN


@pytest.mark.parametrize(("index", "returns"), [(0, True), (1, False)])
async def test_a_miss_comes_back_only_if_its_index_still_holds(database, index, returns):
    missed = Deviation(Puzzle.of(position_from(CLASSIC, (10, 6), 10)), 0, Move.HIT, Move.STAND, index)
    await database.write(players.lock_or_create, 1)
    await database.write(service.MISSED_DEVIATIONS.add, 1, missed)
    with closing(Worker("counting")) as worker:
        lesson = await service.start(database, worker, Invoker(1), Step.DEVIATIONS, None)
    assert lesson.exercise.returning is returns
    assert await database.read(service.MISSED_DEVIATIONS.count, 1) == returns


@pytest.mark.parametrize(("index", "resumes"), [(0, True), (1, False)])
async def test_an_open_question_is_resumed_only_if_its_index_still_holds(ann, index, resumes):
    await ann.open(Step.DEVIATIONS)
    asked = Choice(
        Deviation(Puzzle.of(position_from(CLASSIC, (10, 6), 10)), 0, Move.HIT, Move.STAND, index), returning=False
    )
    await ann.database.write(save_progress, ANN.player_id, StepProgress(Step.DEVIATIONS, exercise=asked))
    await ann.open()
    assert (ann.at == asked) is resumes
