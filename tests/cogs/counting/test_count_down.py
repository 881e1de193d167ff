import json

from blackjack.counting.count_down import BATCHES
from blackjack.counting.hi_lo import running_count
from cogs.counting import service
from cogs.counting.service import CountAction
from db.counting import Step
from tests.cogs.counting.learner import ANN
from tests.support import assert_audit_clean

START = 1_800_000_000_000


async def flip(ann, times, at_ms=START):
    for _ in range(times):
        await ann.press(CountAction.FLIP, ann.at.number, at_ms)


async def count_down(ann, milliseconds, error=0):
    await ann.open(Step.COUNT_DOWN)
    await flip(ann, BATCHES)
    await flip(ann, 1, START + milliseconds)
    await ann.press(CountAction.SAY, error - running_count(ann.at.unseen))
    return ann.lesson.score.best_ms, "🏆" in ann.words


async def test_only_a_quicker_right_count_sets_a_best(ann):
    assert await count_down(ann, 9_000, error=1) == (0, False)
    assert await count_down(ann, 30_000) == (30_000, True)
    assert await count_down(ann, 40_000) == (30_000, False)
    assert await count_down(ann, 10_000, error=-1) == (30_000, False)
    assert await count_down(ann, 0) == (30_000, False)
    assert await count_down(ann, 24_350) == (24_350, True)
    assert "Personal best: 24.35 s." in ann.words
    assert json.loads(await ann.exported())["count_steps"][0]["best_ms"] == 24_350
    await assert_audit_clean(ann.database)


async def test_a_deck_that_was_left_starts_again(ann):
    await ann.open(Step.COUNT_DOWN)
    for flips in (1, BATCHES, BATCHES + 1):
        await flip(ann, flips)
        await ann.open()
        assert (ann.at.batches, ann.at.question) == ((), None)


async def test_a_repeated_press_skips_nothing_and_another_message_never_shows_the_deck(ann):
    async def press_on(lesson):
        arguments = CountAction.FLIP, lesson.state.token, str(lesson.exercise.number), START + 5_000
        return (await service.press(ann.database, ann.worker, ANN.player_id, *arguments)).exercise

    await ann.open(Step.COUNT_DOWN)
    other_message = ann.lesson
    await ann.open()
    ready = ann.lesson
    await flip(ann, 1)
    assert await press_on(ready) == ann.at
    assert (await press_on(other_message)).batches == ()


async def test_two_messages_never_share_a_deck_that_is_yet_to_start(ann):
    await ann.open(Step.COUNT_DOWN)
    other_message = ann.lesson
    await ann.open()
    ready, ann.lesson = ann.at, other_message
    await flip(ann, 1)
    assert ann.at.number != ready.number


async def test_a_lucky_best_can_be_cleared(ann):
    await count_down(ann, 2_400)
    await ann.press(CountAction.CLEAR)
    assert "No best time yet" in ann.words
    await assert_audit_clean(ann.database)
    assert await count_down(ann, 30_000) == (30_000, True)
