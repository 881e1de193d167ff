"""The Share button of /stats."""

import re

from db import titles
from tests.cogs.wallet.playing import WIN
from tests.e2e.casino import button, private_words, words


async def test_share_posts_one_card_for_each_look_at_the_statistics(casino):
    ann = casino.ann
    await casino.deal(WIN, "Stand")
    await casino.database.write(titles.award, ann.id, casino.guild.id, titles.Title.BEST_PLAY)
    stats = await casino.slash(ann, "stats")
    card = await casino.press(ann, stats, "Share")
    assert not card.ephemeral
    assert "ann\n🎓 Skill 100 (provisional) · 🏅 Badges 1 of 31\n" in words(card)
    assert "Best streak 1 · ⭐\u00a0Best play ×1\n" in words(card)
    assert "shared this card already" in private_words(await casino.press(ann, stats, "Share"))
    assert not (await casino.press(ann, await casino.slash(ann, "stats"), "Share")).ephemeral


async def test_a_badge_from_a_secret_hand_stays_off_the_card_until_the_tournament_ends(casino):
    async def badges_on_card():
        card = await casino.press(ann, await casino.slash(ann, "stats"), "Share")
        return re.search(r"Badges (\d+) of", words(card))[1]

    ann, loss = casino.ann, "T T 8 9"
    await casino.deal(loss, "Stand")
    board = await casino.slash(ann, "tournament", hands=5)
    casino.stack(*[loss] * 4, "As 9 Js 9")
    hand = await casino.press(ann, await casino.press(ann, board, "Play"), "Place Bet", *["Stand", "Deal again"] * 4)
    assert ("The Original" in words(hand), await badges_on_card()) == (True, "0")
    await casino.press(ann, await casino.press(ann, hand, "End now"), "Yes")
    assert await badges_on_card() == "4"


async def test_there_is_no_card_without_a_round_a_daily_or_a_title(casino):
    ann = casino.ann
    await casino.deal(WIN, "Stand")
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
    assert "ann\n🏅 Badges" in words(await casino.press(casino.ann, stats, "Share"))
