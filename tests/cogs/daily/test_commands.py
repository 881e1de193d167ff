import re

from blackjack.training.grading import Kind, situation_of
from tests.e2e.casino import best, buttons, private_words, words


async def answer_rightly(casino, drill):
    puzzle = await casino.asked(casino.ann)
    await casino.press(casino.ann, drill, best(puzzle))
    return situation_of(puzzle.position).kind


async def test_plain_training_mixes_every_topic_with_ones_own_mistakes(casino):
    for upcard in "789":
        await casino.deal(f"6 {upcard} 5 T", "Stand")
    drill, kinds, returning = await casino.slash(casino.ann, "train"), set(), []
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


async def test_a_run_begun_before_midnight_comes_first(casino):
    ann = casino.ann
    await casino.restart(downtime=86_400 - 120)  # the simulator starts at midnight
    await casino.slash(ann, "daily")
    await casino.restart(downtime=240)
    message = await casino.slash(ann, "daily")
    assert "yesterday's run first" in words(message)
    assert "daily 2026-01-01" in words(await casino.press(ann, message, *["Hit"] * 10))
    todays = await casino.press(ann, message, "Play today's")
    assert "Streak: 2 days" in words(await casino.press(ann, todays, *["Hit"] * 10))
    assert list(buttons(todays)) == ["Share"]


async def test_share_posts_once(casino):
    ann = casino.ann
    message = await casino.press(ann, await casino.slash(ann, "daily"), *["Hit"] * 10)
    assert not (await casino.press(ann, message, "Share")).ephemeral
    assert "already" in private_words(await casino.press(ann, await casino.slash(ann, "daily"), "Share"))


async def test_deleting_ones_data_gives_no_second_try(casino):
    ann = casino.ann
    message = await casino.press(ann, await casino.slash(ann, "daily"), "Hit")
    await casino.press(ann, await casino.slash(ann, "privacy"), "Delete my data", "Yes")
    assert "had your try" in private_words(await casino.slash(ann, "daily"))
    assert not (await casino.player(ann)).era
    await casino.deal("A T K 9")
    assert "had your try" in private_words(await casino.press(ann, message, "Hit"))
    await casino.restart(downtime=86_400)
    assert "decision 1 of 10" in words(await casino.slash(ann, "daily"))
