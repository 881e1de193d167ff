import json

from tests.e2e.casino import buttons, private_words, words

LOSS = "T T 8 9"
ON_A_BREAK = "You are on a break from betting"


async def take_break(casino, length="day"):
    question = await casino.slash(casino.ann, "break", length=length)
    assert "Nobody can end it early" in private_words(question)
    assert "on a break until" in private_words(await casino.press(casino.ann, question, "Yes"))


async def test_nothing_is_locked_until_it_is_confirmed(casino):
    panel = await casino.slash(casino.ann, "break")
    assert list(buttons(panel)) == ["A day", "A week", "A month"]
    assert "for 30 days?" in private_words(await casino.press(casino.ann, panel, "A month"))
    await casino.press(casino.ann, panel, "Cancel")
    assert "Stand" in buttons(await casino.deal(LOSS))


async def test_every_way_to_bet_is_locked_and_only_for_that_player(casino):
    ann = casino.ann
    result, picker = await casino.deal(LOSS, "Stand"), await casino.slash(ann, "deal")
    table, board = await casino.slash(casino.bob, "table"), await casino.slash(casino.bob, "tournament", hands=5)
    await casino.press(ann, table, "10")
    stack_picker = await casino.press(ann, board, "Play")
    other_board = await casino.slash(casino.manager, "tournament", hands=6)
    await take_break(casino)
    answers = [await casino.slash(ann, name, **bet) for name in ("deal", "blackjack") for bet in ({}, {"bet": "10"})]
    for message, labels in (
        (result, ["Deal again", "Change bet"]),
        (picker, ["Place Bet", "Max"]),
        (table, ["10", "Max", "Place Bet"]),
        (stack_picker, ["Place Bet"]),
        (board, ["Play"]),
        (other_board, ["Play"]),
    ):
        answers += [await casino.press(ann, message, label) for label in labels]
    assert [private_words(answer)[: len(ON_A_BREAK)] for answer in answers] == [ON_A_BREAK] * 14
    assert await casino.chips(ann) == 900
    assert ann.mention not in words(other_board)
    assert "Stand" in buttons(await casino.deal(LOSS, who=casino.bob))


async def test_an_open_round_and_the_coach_are_left_alone(casino):
    ann = casino.ann
    await casino.deal("8s 6h 8d Kc 3h Td 9s 7c", bet="50")
    await take_break(casino)
    message = await casino.slash(ann, "deal")
    assert "You win 150" in words(await casino.press(ann, message, "Hint", "Split", "Double", "Stand"))
    assert "Well played" in words(await casino.press(ann, message, "Review"))
    course = await casino.press(ann, await casino.slash(ann, "train"), "I'm not sure", "Carry on", "Start")
    for question in (course, await casino.slash(ann, "train", topic="hard"), await casino.slash(ann, "daily")):
        assert "Hit" in buttons(question)
    assert "Best move" in words(await casino.slash(ann, "advise", hand="16 vs 10"))


async def test_it_outlasts_a_reset_a_deletion_and_a_restart_and_is_exported(casino):
    ann = casino.ann
    await casino.deal(LOSS, "Stand")
    await take_break(casino, "week")
    export = await casino.press(ann, await casino.slash(ann, "privacy"), "Send my data")
    until = json.loads(await export.attachments[0].read())["break_until"]
    await casino.press(ann, await casino.slash(ann, "reset chips"), "Yes")
    assert "is deleted" in words(await casino.press(ann, await casino.slash(ann, "privacy"), "Delete my data", "Yes"))
    await casino.restart()
    assert f"ends <t:{until}:R>" in private_words(await casino.slash(ann, "deal", bet="10"))
    assert f"<t:{until}:f>" in private_words(await casino.slash(ann, "break"))
    assert not (await casino.player(ann)).exists
