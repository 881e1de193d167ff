"""Grading in the background, on both databases."""

from bot.play import grader
from bot.workers import Worker
from cogs.stats import service as stats
from tests.cogs.rankings.test_skill import ANN, WRONG, stand


async def test_processes_share_the_grading_with_no_gap(database, shoes):
    await stand(database, shoes, WRONG, 1, graded=False)
    counts = []
    for share in range(3):
        await grader.grade_backlog(database, Worker("test"), [share], 3)
        counts.append(len((await database.read(stats.stats, ANN.player_id)).card.losses))
    assert counts == [0, 1, 1]
