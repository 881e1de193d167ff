"""The drills of /train, through Discord."""

import re
from random import Random

from blackjack.rules import CLASSIC
from blackjack.solver.position import position_from
from blackjack.training.grading import Kind, situation_of
from blackjack.training.puzzles import Puzzle
from tests.e2e.casino import best, button, private_words, words


async def test_an_error_comes_back_spaced_until_it_is_right(casino, monkeypatch):
    monkeypatch.setattr("cogs.training.service.drills.chance", Random(1))  # some seeds draw the error as a new drill
    ann = casino.ann
    assert "no mistakes" in words(await casino.slash(ann, "train", topic="mistakes"))
    await casino.deal("T 7 6 T", "Stand")
    drill = await casino.slash(ann, "train", topic="mistakes")
    error, stand = await casino.asked(ann), button(drill, "Stand")
    assert (error.hand, error.upcard) == ((6, 10), 7)
    assert "Hit is better" in private_words(await casino.press(ann, drill, "Stand"))
    await casino.send_id(ann, drill, stand)
    returns = []
    while puzzle := await casino.asked(ann):
        returns.append(puzzle == error)
        assert "is right" in words(await casino.press(ann, drill, best(puzzle)))
    assert returns == [False] * 2 + [True] + [False] * 6 + [True]
    assert await casino.chips(ann) == 900


async def test_a_near_equal_move_passes(casino, monkeypatch):
    close = Puzzle.of(position_from(CLASSIC, (10, 6), 10))
    monkeypatch.setattr("cogs.training.service.drills.random_puzzle", lambda *_: close)
    drill = await casino.press(casino.ann, await casino.slash(casino.ann, "train", topic="mixed"), "Stand")
    assert "Stand passes" in words(drill)
    assert "0 mistakes" in words(drill)


async def answer_rightly(casino, drill):
    puzzle = await casino.asked(casino.ann)
    await casino.press(casino.ann, drill, best(puzzle))
    return situation_of(puzzle.position).kind


async def test_a_mix_has_every_topic_with_ones_own_mistakes(casino):
    for upcard in "789":
        await casino.deal(f"6 {upcard} 5 T", "Stand")
    drill, kinds, returning = await casino.slash(casino.ann, "train", topic="mixed"), set(), []
    for _ in range(40):
        returning.append("missed before" in words(drill))
        kinds.add(await answer_rightly(casino, drill))
    assert kinds == {Kind.HARD, Kind.SOFT, Kind.PAIR}
    assert returning[:5] == [True, False, True, False, True]


async def test_an_insurance_drill_asks_its_question_and_counts_the_cost_in_chips(casino):
    await casino.deal("A A K 8", "Take insurance")
    drill = await casino.slash(casino.ann, "train", topic="mistakes")
    assert re.search(r"blackjack\n.*\nInsurance\? It costs half your bet", words(drill))
    # Half a bet on 95 tens in 309 cards, at 2:1.
    assert "costs 3.88 chips on a bet of 100" in words(await casino.press(casino.ann, drill, "Take insurance"))


async def test_a_table_named_to_train_holds_for_the_run(casino):
    ann = casino.ann
    drill = await casino.slash(ann, "train", table="european")
    for _ in range(4):
        assert "European" in words(drill)
        await casino.press(ann, drill, best(await casino.asked(ann)))
    as_released = button(drill, best(await casino.asked(ann))).removesuffix(":european")
    assert re.search("✅.*Classic", words(await casino.send_id(ann, drill, as_released)), re.S)


async def test_a_table_with_no_split_drills_no_pairs_and_says_why(casino):
    ann = casino.ann
    await casino.deal("8 6 8 T T", "Stand")  # a missed split, which is waiting to come back
    assert "no splitting" in words(await casino.slash(ann, "train", topic="pairs", table="after-hours"))
    drill = await casino.slash(ann, "train", table="after-hours")
    for _ in range(30):
        puzzle = await casino.asked(ann)
        assert puzzle.hand[0] != puzzle.hand[1] or len(puzzle.hand) > 2 or "missed before" in words(drill)
        await casino.press(ann, drill, best(puzzle))


async def test_a_move_that_is_graded_best_is_not_called_worse(casino, monkeypatch):
    level = Puzzle.of(position_from(CLASSIC, (10, 2), 4))
    monkeypatch.setattr("cogs.training.service.drills.random_puzzle", lambda *_: level)
    drill = await casino.press(casino.ann, await casino.slash(casino.ann, "train", topic="hard"), "Stand")
    assert "Stand is as good as Hit" in words(drill)
    assert "better" not in words(drill)
