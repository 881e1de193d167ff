import json

import pytest

from db.looks import Cards
from tests.e2e.casino import private_words, words
from tools.loopback.message import walk

OPEN = "T 6 8 K T"


def menus(message):
    found = [node for node in walk(message.components) if node["type"] == 3]
    return {node["custom_id"]: [option["value"] for option in node["options"]] for node in found}


@pytest.mark.parametrize("default", Cards)
@pytest.mark.parametrize("choice", [None, *Cards])
async def test_a_players_choice_wins_over_the_hosts_even_in_an_open_round(casino, default, choice):
    casino.env.bot.cards = default
    message = await casino.deal(OPEN)
    panel = await casino.slash(casino.ann, "cards")
    if choice:
        await casino.choose(casino.ann, panel, "cards", choice.value)
    await casino.press(casino.ann, message, "Stand")
    compact = (choice or default) is Cards.COMPACT
    assert [not panel.attachments, not message.attachments, "[Ts] [8s]" in words(message)] == [compact] * 3


async def test_a_badge_unlocks_a_felt_which_the_picture_then_shows(casino):
    casino.env.bot.cards = Cards.PICTURE
    panel = await casino.slash(casino.ann, "cards")
    assert (list(menus(panel)), "🔒 Blue felt" in private_words(panel)) == (["look:0:cards"], True)
    forged = await casino.send_id(casino.ann, panel, "look:0:felt", component_type=3, values=["blue"])
    assert "still locked" in private_words(forged)
    assert "Blue felt" in words(await casino.deal("Ah T Kd 8"))
    green = await (await casino.deal(OPEN)).attachments[0].read()
    panel = await casino.slash(casino.ann, "cards")
    assert (menus(panel)["look:1:felt"], "🔒 Blue felt" in words(panel)) == (["green", "blue"], False)
    await casino.choose(casino.ann, panel, "felt", "blue")
    await casino.restart(cards=Cards.PICTURE)
    assert await (await casino.slash(casino.ann, "deal")).attachments[0].read() != green
    export = await casino.press(casino.ann, await casino.slash(casino.ann, "privacy"), "Send my data")
    assert json.loads(await export.attachments[0].read())["look"] == {"cards": None, "felt": "blue", "back": "blue"}


@pytest.mark.parametrize(
    ("custom_id", "value"), [("look:0:felt", "plaid"), ("look:0:balance", "green"), ("look:0:back", "")]
)
async def test_an_unknown_choice_is_refused_and_stores_nothing(casino, custom_id, value):
    panel = await casino.slash(casino.ann, "cards")
    assert (await casino.send_id(casino.ann, panel, custom_id, component_type=3, values=[value])).id != panel.id
    assert not (await casino.player(casino.ann)).exists


async def test_an_old_menu_does_not_bring_a_deleted_player_back(casino):
    panel = await casino.choose(casino.ann, await casino.slash(casino.ann, "cards"), "cards", "picture")
    await casino.press(casino.ann, await casino.slash(casino.ann, "privacy"), "Delete my data", "Yes")
    assert "deleted" in private_words(await casino.choose(casino.ann, panel, "cards", "compact"))
    assert not (await casino.player(casino.ann)).exists
