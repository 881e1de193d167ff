import re

import pytest

from blackjack.counting.hi_lo import running_count
from bot.ui.components import signed
from tests.e2e.casino import buttons, private_words, words
from tools.loopback.message import walk


def live(message, verb):
    return [custom_id for custom_id in buttons(message).values() if custom_id.startswith(f"count:{verb}:")]


async def enter(casino, message, typed):
    form = await casino.ann.click(message, label="Enter answer")
    return casino.answer(await casino.ann.submit_modal(form, {"answer": typed}))


async def test_the_first_count_lists_the_steps_and_a_later_one_resumes_after_a_restart(casino):
    ann = casino.ann
    message = await casino.slash(ann, "count")
    assert re.search(
        "Running count.*Count down.*Decks left.*True count.*Deviations.*The shoe", private_words(message), re.S
    )
    first = await casino.send_id(ann, message, "count:open:0:1")
    assert "start at 0" in words(first)
    shown = re.search("\n# .*", words(await casino.press(ann, message, "Next")))[0]
    await casino.restart()
    message = await casino.slash(ann, "count")
    assert shown in words(message)
    assert "The count before these cards is" in words(message)
    while "Next" in buttons(message):
        await casino.press(ann, message, "Next")
    answer = live(message, "say")[0]
    working = words(await casino.send_id(ann, message, answer))
    assert re.search("[✅❌].*\n-# The count began at 0.\n.*→", working)
    assert words(await casino.send_id(ann, message, answer)) == working


async def test_true_counts_by_the_stated_rule_lead_on_to_deviations(casino):
    message = await casino.slash(casino.ann, "count", step=2)
    for number in range(18):
        assert "Move on" not in buttons(message)
        running, decks = re.search(r"count: (\S+)\nUnseen decks: (\S+)", words(message).replace("−", "-")).groups()
        true = 2 * int(running) // round(2 * float(decks))
        assert len(live(message, "say")) == (0 if number >= 10 else 4)
        answer = (
            enter(casino, message, signed(true)) if number >= 10 else casino.press(casino.ann, message, signed(true))
        )
        assert "✅" in words(await answer)
        await casino.press(casino.ann, message, "Next")
    assert "ready to move on" in words(message)
    await casino.press(casino.ann, message, "Move on")
    assert "The index is" in words(await casino.send_id(casino.ann, message, live(message, "move")[0]))
    assert not live(message, "move")


async def test_a_shoe_is_played_with_buttons_to_its_report(casino):
    ann = casino.ann
    message = await casino.slash(ann, "count", step=4, table="single-deck")
    assert re.search(r"Exact.*−\d\.\d\d%", private_words(await casino.press(ann, message, "Exact edge")))
    for _ in range(3):
        assert "new shoe, so the count starts at 0" in words(message)
        while "The shoe is over" not in words(message):
            [offered] = filter(None, (live(message, verb) for verb in ("move", "enter", "bet")))
            await (enter(casino, message, "0") if ":enter:" in offered[0] else casino.send_id(ann, message, offered[0]))
        assert re.search(r"Count: \d of \d right.*Bets: .*Moves: ", words(message), re.S)
        assert [node["type"] for node in walk(message.components)].count(12) == 1
        await casino.press(ann, message, "New shoe")
    assert await casino.chips(ann) == 1000


async def test_count_works_in_a_direct_message(casino):
    message = casino.answer(await casino.env.create_user("cy").slash("count", step=2))
    assert "What is the true count?" in words(message)


async def count_down(casino, message, seconds_a_press):
    """Go through a deck and stop the clock. Returns the count."""
    seen = []
    for label in ("Start", *["Next"] * 11):
        seen += re.findall(r"\[(\w\w)\]", words(await casino.press(casino.ann, message, label)))
        await casino.env.advance_time(seconds_a_press)
    assert not re.search(r"\[\w\w\]", words(await casino.press(casino.ann, message, "Stop")))
    assert len(set(seen)) == 48
    return running_count(seen)


async def test_a_count_down_is_timed_by_the_presses_and_outruns_the_guard_against_double_taps(casino):
    await casino.restart(rate_limit=60)
    message = await casino.slash(casino.ann, "count", step=5)
    count = await count_down(casino, message, 0.25)
    await casino.env.advance_time(30)  # typing takes no time off
    assert re.search(r"## 3\.0\d s\n✅.*\n🏆", words(await enter(casino, message, str(count))))
    await casino.restart()
    assert "Personal best: 3.0" in words(await casino.slash(casino.ann, "count"))


@pytest.mark.parametrize(("typed", "cause"), [("lots", "could not read"), ("2 3", "could not read"), ("2.5", "whole")])
async def test_an_answer_that_cannot_be_a_count_is_refused_and_the_question_stays_open(casino, typed, cause):
    message = await casino.slash(casino.ann, "count", step=5)
    count = await count_down(casino, message, 1)
    refusal = await enter(casino, message, typed)
    assert refusal.id != message.id and cause in private_words(refusal)
    assert "🏆" in words(await enter(casino, message, f" {signed(count)}.0"))


async def test_a_stale_button_opens_no_form(casino):
    message = await casino.slash(casino.ann, "count", step=5)
    await count_down(casino, message, 1)
    await casino.slash(casino.ann, "count", step=2)
    assert "What is the true count?" in words(await casino.press(casino.ann, message, "Enter answer"))


def tray_on(message):
    """The description of its picture, or None."""
    return next((node["items"][0]["description"] for node in walk(message.components) if node["type"] == 12), None)


async def test_the_tray_can_be_passed_by_its_description_and_then_stands_in_the_shoe(casino):
    ann = casino.ann
    assert "Unseen cards: 312" in words(await casino.slash(ann, "count", step=4))
    message = await casino.slash(ann, "count", step=6)
    for number in range(18):
        left = round(12 * (1 - int(re.search(r"(\d+)%", tray_on(message))[1]) / 100)) / 2
        if number == 10:
            assert "enter decks" in private_words(await enter(casino, message, "156"))
        answer = enter(casino, message, f"{left} decks") if number >= 10 else casino.press(ann, message, f"{left:g}")
        assert re.search(rf"✅.*\n.*Decks left: 6 − .* = {left:g}\.", words(await answer))
        await casino.press(ann, message, "Next")
    shoe = await casino.slash(ann, "count", step=4)
    assert tray_on(shoe) == "The discard tray has room for 6 decks, and is 0% full."
    assert "nseen" not in words(shoe)
    assert "÷" not in words(await casino.press(ann, shoe, "Exact edge"))
    await casino.choose(ann, await casino.slash(ann, "cards"), "cards", "compact")
    shoe = await casino.slash(ann, "count")
    assert tray_on(shoe) is None and "is 0% full" in words(shoe)


async def test_a_tray_whose_picture_is_refused_is_given_in_words(casino):
    message = await casino.slash(casino.ann, "count", step=6)
    await casino.send_id(casino.ann, message, live(message, "say")[0])
    casino.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    await casino.press(casino.ann, message, "Next")
    assert tray_on(message) is None and "% full" in words(message) and len(live(message, "say")) == 4


async def test_a_form_whose_question_has_closed_says_so(casino):
    message = await casino.slash(casino.ann, "count", step=5)
    await casino.press(casino.ann, message, "Start", *["Next"] * 11, "Stop")
    form = await casino.ann.click(message, label="Enter answer")
    await casino.slash(casino.ann, "count")
    assert "not counted" in words(casino.answer(await casino.ann.submit_modal(form, {"answer": "abc"})))
