"""The Share button of /stats."""

import re

from db import titles
from tests.cogs.wallet.playing import WIN
from tests.e2e.casino import button, private_words, words
from tools.loopback.message import walk


async def test_share_posts_one_card_for_each_look_at_the_statistics(casino):
    ann = casino.ann
    await casino.deal(WIN, "Stand")
    await casino.database.write(titles.award, ann.id, casino.guild.id, titles.Title.BEST_PLAY)
    stats = await casino.slash(ann, "stats")
    card = await casino.press(ann, stats, "Share")
    assert not card.ephemeral
    assert re.search(r"ann\n🎯 Accuracy 100%\n.*\n.*streak 0\n.*most chips 0\n.*best play 1\n", words(card))
    skill, luck = re.search(r"Skill (\S+) · 🍀 Luck (\S+)", words(card).replace("−", "-")).groups()
    assert round(float(skill) + float(luck), 1) == 100
    [picture] = [node["items"][0] for node in walk(card.components) if node["type"] == 12]
    assert f"Luck has added {luck[1:]} chips." in picture["description"]
    assert "shared this card already" in private_words(await casino.press(ann, stats, "Share"))
    assert not (await casino.press(ann, await casino.slash(ann, "stats"), "Share")).ephemeral
    stats = await casino.slash(ann, "stats")
    await casino.press(ann, await casino.slash(ann, "reset chips"), "Yes")
    assert "no finished rounds" in private_words(await casino.press(ann, stats, "Share"))


async def test_a_card_that_discord_did_not_take_can_be_shared_again(casino, monkeypatch):
    await casino.deal("A T K 9")
    stats = await casino.slash(casino.ann, "stats")

    async def lost(exchange, screen):
        await exchange.interaction.response.defer()

    with monkeypatch.context() as broken:
        broken.setattr("bot.chat.responder.Responder.publish", lost)
        await casino.ann.click(stats, custom_id=button(stats, "Share"))
    assert "No decisions are graded yet" in words(await casino.press(casino.ann, stats, "Share"))
