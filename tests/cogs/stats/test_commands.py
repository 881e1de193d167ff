"""/stats, through Discord."""

from tests.e2e.casino import words


async def test_statistics_show_accuracy_habits_and_luck(casino):
    for _ in range(2):
        await casino.deal("T 7 6 T", "Stand")
    await casino.deal("T 6 T T T", "Stand")
    hinted = await casino.deal("T 6 T T T")
    await casino.press(casino.ann, hinted, "Hint")
    await casino.press(casino.ann, hinted, "Stand")
    stats = await casino.slash(casino.ann, "stats")
    assert "Accuracy 33%" in words(stats)
    assert "Standing on 16 against 7: 2 times, 13.6 chips" in words(stats)
    assert "worth −14.2.\n🟦 Luck added +14.2." in words(stats)
    assert [file.filename for file in stats.attachments] == ["bankroll.png"]
