"""/stats, through Discord."""

from db.badges import Badge
from tests.bot.play.test_old_badges import as_if_just_upgraded
from tests.cogs.daily.playing import HIT_IS_RIGHT
from tests.cogs.wallet.playing import WIN
from tests.e2e.casino import private_words, words


async def test_statistics_show_accuracy_habits_and_luck(casino):
    for _ in range(2):
        await casino.deal("T 7 6 T", "Stand")
    await casino.deal("T 6 T T T", "Stand")
    hinted = await casino.deal("T 6 T T T")
    await casino.press(casino.ann, hinted, "Hint")
    await casino.press(casino.ann, hinted, "Stand")
    stats = await casino.slash(casino.ann, "stats")
    assert "### Skill 54.8 of 100" in words(stats)
    assert "Accuracy 33%" in words(stats)
    assert "Standing on 16 against 7: 2 times, 13.6 chips" in words(stats)
    assert "worth −14.2.\n🟦 Luck added +14.2." in words(stats)
    assert [file.filename for file in stats.attachments] == ["bankroll.png"]


async def test_statistics_list_old_badges_and_the_nearest_ones(casino):
    for _ in range(2):
        await casino.deal(WIN, "Stand")
    await casino.database.write(as_if_just_upgraded)
    stats = await casino.slash(casino.ann, "stats")
    assert "Badges: 1 of 31\n🎉\nNext to earn\n-# ✨ Hat Trick · Win 3 rounds in a row 2/3\n-# 📖" in words(stats)
    listed = private_words(await casino.press(casino.ann, stats, "Badges"))
    assert "\n🎉 Off the Mark · Win a round\n" in listed
    assert "\n-# 🔒 A Natural · Get a blackjack · 🎁\u00a0Blue felt\n" in listed
    assert len({line for line in listed.splitlines() if "🔒" in line}) == len(Badge) - 1


async def test_a_player_with_only_a_daily_sees_and_shares_its_badges(casino, monkeypatch):
    ann = casino.ann
    assert "Badges" not in words(await casino.slash(ann, "stats"))
    monkeypatch.setattr("cogs.daily.service.daily_puzzles", lambda seed: [HIT_IS_RIGHT] * 10)
    result = await casino.press(ann, await casino.slash(ann, "daily"), *["Hit"] * 10)
    assert "New badges: 🌅 New Day, 💯 Perfect Ten\n-# Unlocked in `/cards`: Red felt, Starry" in words(result)
    assert "New badge" not in words(await casino.slash(ann, "daily"))
    stats = await casino.slash(ann, "stats")
    assert "Badges: 2 of 31\n🌅 💯" in words(stats)
    assert "Daily streak 1" in words(await casino.press(ann, stats, "Share"))
