import re

from db import dailies
from tests.e2e.casino import best, button, buttons, private_words, words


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


async def play_daily(casino, who, wrong=0):
    message = await casino.slash(who, "daily")
    puzzles = await casino.database.read(dailies.puzzles, int(casino.env.now().timestamp() // 86_400))
    for index, puzzle in enumerate(puzzles):
        label = best(puzzle) if index >= wrong else next(other for other in buttons(message) if other != best(puzzle))
        retry = button(message, best(puzzle))
        await casino.press(who, message, label)
        await casino.send_id(who, message, retry)
    return message, puzzles


async def test_the_daily_is_shared_played_once_and_ranked(casino):
    ann, bob = casino.ann, casino.bob
    message, today = await play_daily(casino, ann, wrong=2)
    assert "You scored 8 of 10\nStreak: 1 day." in private_words(message)
    assert (await play_daily(casino, bob))[1] == today
    again = await casino.slash(ann, "daily")
    assert re.search(r"1\. bob 10/10.*\n2\. ann 8/10", words(again))
    shared = await casino.press(ann, again, "Share")
    assert not shared.ephemeral
    assert re.match("Blackjack daily 2026-01-01 8/10\n[🟡🔶❌]{2}🟩{8}\n", words(shared))
    await casino.restart(downtime=86_400)
    message, tomorrow = await play_daily(casino, ann)
    assert tomorrow != today
    assert "Streak: 2 days" in words(message)
    await casino.restart(downtime=3 * 86_400)
    assert "Streak: 1 day." in words((await play_daily(casino, ann))[0])


async def test_a_daily_run_can_be_finished_in_the_hour_after_midnight(casino):
    message = await casino.slash(casino.ann, "daily")
    await casino.restart(downtime=86_400 + 60)  # the simulator starts at midnight
    assert "decision 2 of 10" in words(await casino.press(casino.ann, message, "Hit"))
    await casino.restart(downtime=3_600)
    await casino.press(casino.ann, message, "Hit")
    assert "That day is over" in words(message)
    assert "decision 1 of 10" in words(message)
