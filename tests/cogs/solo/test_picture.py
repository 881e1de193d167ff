"""A round around its picture, and who gets compact cards instead."""

from io import BytesIO

import pytest
from PIL import Image

from db.looks import Cards
from tests.e2e.casino import buttons, words
from tools.loopback.message import walk


@pytest.fixture(autouse=True)
def pictures(casino):
    casino.env.bot.cards = Cards.PICTURE


async def picture(message):
    [attachment] = message.attachments
    return await attachment.read()


async def test_a_round_keeps_its_shape_and_takes_one_call_for_each_press(casino):
    await casino.deal("T T 8 9", "Stand")
    calls, shapes, files = len(casino.env.http_requests), set(), set()
    message = await casino.deal("2h 6h 3d Kc 4s 9s Td")
    for label in ("Hit", "Hit", "Stand", None):
        files.add(file := await picture(message))
        lines = [line for line in words(message).splitlines() if "badge" not in line]
        shapes.add((Image.open(BytesIO(file)).size, len(lines), tuple(part["type"] for part in message.components)))
        if label:
            await casino.press(casino.ann, message, label)
    assert (len(shapes), len(files), len(casino.env.http_requests) - calls) == (1, 4, 4)


async def test_the_hands_are_there_in_words(casino):
    message = await casino.deal("8s 6h 8d Kc 3h Td 9s 7c", "Split", "Double", bet="50")
    dealer, own = "Dealer 6♥ ??", "Hand 1 8♠ 3♥ 9♠ 20 · ▶ Hand 2 8♦ 10♦ 18"
    hands = f"{dealer} · {own}"
    assert (
        words(message).replace("`", "").endswith(f"### 18 against 6\nAt stake 150 · Balance 850\n-# {dealer}\n-# {own}")
    )
    assert [item["description"] for node in walk(message.components) for item in node.get("items", ())] == [hands]
    assert "Dealer 6♥ K♣ 7♣ 23, bust" in words(await casino.press(casino.ann, message, "Stand")).replace("`", "")


async def test_the_hole_card_is_not_in_the_file(casino):
    assert await picture(await casino.deal("T 6 8 Kc")) == await picture(await casino.deal("T 6 8 2h", who=casino.bob))


async def test_a_tournament_hand_is_a_picture_and_a_shared_table_is_not(casino):
    board = await casino.slash(casino.ann, "tournament", hands=5)
    casino.stack("T 6 8 K", "T T 6 8 8 K")
    hand = await casino.press(casino.ann, await casino.press(casino.ann, board, "Play"), "Place Bet")
    assert await picture(hand)
    assert await picture(await casino.press(casino.ann, board, "Play"))
    table = await casino.slash(casino.ann, "table", seats=2)
    for who in (casino.ann, casino.bob):
        await casino.press(who, table, "10", "Place Bet")
    assert ("Stand" in buttons(table), table.attachments) == (True, [])


async def test_change_bet_takes_the_picture_away(casino):
    assert (await casino.deal("T T 8 9", "Stand", "Change bet")).attachments == []
