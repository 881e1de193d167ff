"""What a result says beyond its headline."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from blackjack.rules import Move
from bot.language import ENGLISH
from bot.play import grader
from bot.play.invoker import Invoker
from bot.ui.hands import TEXT_FACES
from bot.workers import Worker
from cogs.solo import service, showing
from db import grades
from db.badges import Badge
from db.looks import Cards
from tests.e2e.casino import buttons, private_words, words
from tests.support import contents

WIN, LOSS, PUSH = "T 9 T T", "T T 9 T", "T T T T"


async def test_a_plain_result_is_a_headline_a_reason_and_the_balance(casino):
    await casino.deal(LOSS, "Stand")
    result = await casino.deal(LOSS, "Stand")
    assert words(result).endswith("[Ts] [9s]\n### You lose 100\n20 beats 19 · Balance 800")


@pytest.mark.parametrize("looked_up", [False, True], ids=["by the solver", "by look-ups"])
async def test_a_blunder_gets_one_line_with_its_cost(casino, looked_up):
    if looked_up:
        await casino.deal(LOSS, "Stand")
    assert bool(grader.solved_edges) == looked_up
    result = await casino.deal("T 6 2 T 8 T", "Hit", "Hit")
    assert words(result).count("blunder") == 1
    assert "❌ Hit on 20 was a blunder: −155.4 on average." in words(result)
    assert "Stand was better, by 155.43 chips" in private_words(await casino.press(casino.ann, result, "Review"))


async def test_a_blunder_in_a_split_hand_is_found_and_a_lesser_error_is_left_to_the_review(casino):
    await casino.deal(LOSS, "Stand")
    assert "Hit on 18 was a blunder" in words(await casino.deal("8 6 8 T T T T T", "Split", "Stand", "Hit"))
    assert "blunder" not in words(await casino.deal("T 7 6 T", "Stand"))


async def test_a_busy_grader_never_holds_a_result_up(database, shoes, monkeypatch):
    shoes.stack("T 6 T T T")
    dealt = await database.write(service.deal, Invoker(1), "100")
    result = await database.write(service.move, 1, dealt.round_id, 0, Move.HIT)
    stuck = SimpleNamespace(run=lambda *_: asyncio.Event().wait())
    bot = SimpleNamespace(
        database=database, workers=SimpleNamespace(grading=stuck), faces=TEXT_FACES, cards=Cards.COMPACT
    )
    responder = SimpleNamespace(language=ENGLISH, show=AsyncMock())
    monkeypatch.setattr("cogs.solo.showing.GRADING_SECONDS", 0.01)
    await showing.show_solo(bot, responder, result)
    assert words(responder.show.await_args.args[0]).endswith("You lose 100\nBust with 30 · Balance 900")
    assert await database.read(grades.ungraded_of, 1, 9) == [(1, result.round_id)]


async def test_the_shuffle_of_a_round_with_no_decision_is_checked_from_its_review(casino):
    review = await casino.press(casino.ann, await casino.deal("A T K 8"), "Review")
    assert list(buttons(review)) == ["Check shuffle"]
    assert "Seed" in private_words(await casino.press(casino.ann, review, "Check shuffle"))


async def test_a_streak_is_named_from_three_wins_and_only_on_a_win(casino):
    results = [words(await casino.deal(shoe, "Stand", bet="10")) for shoe in (WIN, WIN, WIN, PUSH, WIN, LOSS, WIN)]
    headlines = [next(line for line in text.splitlines() if line.startswith("###")) for text in results]
    assert [line.partition("🔥 ")[2] for line in headlines] == ["", "", "3 in a row", "", "4 in a row", "", ""]


async def test_a_balance_is_remarked_on_when_it_first_passes_a_thousand(casino):
    shoes = (LOSS, WIN, WIN, WIN, LOSS, WIN, WIN, WIN)
    results = [words(await casino.deal(shoe, "Stand", bet="500")) for shoe in shoes]
    assert ["your highest yet" in text for text in results] == [False, False, False, True, False, False, False, True]


async def test_a_run_of_best_moves_is_announced_in_the_result_that_completes_it(casino):
    results = [words(await casino.deal(LOSS, "Stand", bet="10")) for _ in range(11)]
    assert ["10 best moves in a row" in text for text in results] == [False] * 9 + [True, False]


async def test_grading_at_once_stores_what_the_background_would(database, shoes):
    async def play(player_id):
        for shoe, moves in (
            ("T 7 6 T", "stand"),
            ("2 6 3 T 4 9 T", "hit hit hit"),
            ("A T K 8", ""),
            (WIN, "stand"),
        ) * 2:
            shoes.stack(f"{shoe} T T")
            state = await database.write(service.deal, Invoker(player_id, 9), "10")
            for step, move in enumerate(moves.split()):
                state = await database.write(service.move, player_id, state.round_id, step, Move(move))
        return await database.read(grades.ungraded_of, player_id, 100)

    assert len(await play(1)) == 8
    await grader.grade_backlog(database, Worker("test"))
    assert await play(2) == []
    stored = await database.read(contents)
    for read, *args in ((grades.report_card,), (grades.costliest_habits, 9), (grades.latest_nets, 0, 9)):
        assert await database.read(read, 1, *args) == await database.read(read, 2, *args)
    assert len(stored["drills"]) == 2 * 2


async def test_a_round_that_the_queue_has_graded_first_counts_once_and_keeps_its_badge(database, shoes):
    for shoe, moves in [(LOSS, "stand")] * 8 + [("8 6 8 T T T T", "split stand stand")]:
        grader.solved_edges.clear()
        shoes.stack(shoe)
        state = await database.write(service.deal, Invoker(1, 9), "10")
        for step, move in enumerate(moves.split()):
            state = await database.write(service.move, 1, state.round_id, step, Move(move))
        await grader.grade_backlog(database, Worker("test"))
    graded, badges = await grader.grade_now(database, Worker("test"), 1, state.ungraded)
    assert (len(graded), Badge.BEST_10 in badges, Badge.BEST_10 in state.badges) == (3, True, False)
    assert len((await database.read(grades.report_card, 1)).losses) == 11
