import re

from tests.e2e.casino import buttons, private_words, words
from tools.loopback.message import walk


def live(message, verb):
    return [custom_id for custom_id in buttons(message).values() if custom_id.startswith(f"count:{verb}:")]


async def test_the_first_count_lists_the_steps_and_a_later_one_resumes_after_a_restart(casino):
    ann = casino.ann
    message = await casino.slash(ann, "count")
    assert re.search("1. Running count.*2. True count.*3. Deviations.*4. The shoe", private_words(message), re.S)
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
    for _ in range(18):
        assert "Move on" not in buttons(message)
        running, decks = re.search(r"count: (\S+)\nUnseen decks: (\S+)", words(message).replace("−", "-")).groups()
        true = 2 * int(running) // round(2 * float(decks))
        assert "✅" in words(await casino.press(casino.ann, message, f"{true:+}".replace("-", "−") if true else "0"))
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
            [offered] = filter(None, (live(message, verb) for verb in ("move", "say", "bet")))
            await casino.send_id(ann, message, offered[0])
        assert re.search(r"Count: \d of \d right.*Bets: .*Deviations: ", words(message), re.S)
        assert [node["type"] for node in walk(message.components)].count(12) == 1
        await casino.press(ann, message, "New shoe")
    assert await casino.chips(ann) == 1000


async def test_count_works_in_a_direct_message(casino):
    message = casino.answer(await casino.env.create_user("cy").slash("count", step=2))
    assert "What is the true count?" in words(message)
