from tests.e2e.casino import button, buttons, private_words, words

WIN, LOSS, PUSH = "T T T 9", "T T 8 9", "T T 9 9"


async def test_balance_history_and_statistics(casino):
    ann = casino.ann
    assert "No finished rounds" in words(await casino.slash(ann, "history"))
    assert "0 rounds" in words(await casino.slash(ann, "stats"))
    await casino.deal("A T K 9")
    for shoe in (WIN, PUSH, WIN, LOSS, LOSS):
        await casino.deal(shoe, "Stand")
    await casino.deal(WIN)
    assert "1,050 chips\nAnother 100 are at stake" in private_words(await casino.slash(ann, "balance"))
    stats = private_words(await casino.slash(ann, "stats"))
    assert "Rounds 6 · Wins 3 · Losses 2\nPushes 1 · Blackjacks 1" in stats
    assert "Net +150 · Balance 1,050\nPeak 1,350" in stats
    assert "Streak: 2 lost · longest 3 won, 2 lost" in stats
    history = await casino.slash(ann, "history")
    assert "page 1 of 2\n−100 · Round 6" in private_words(history)
    assert "page 2 of 2\n+150 · Round 1" in words(await casino.press(ann, history, "Older"))
    assert list(buttons(history)) == ["Newer"]
    assert "Round 2 · decision 1" in words(await casino.press(ann, await casino.press(ann, history, "Newer"), "Review"))


async def test_a_broke_player_is_offered_a_reset_that_works_once(casino):
    ann = casino.ann
    await casino.deal(LOSS, "Stand", bet="500")
    message = await casino.deal(LOSS, "Stand", bet="all")
    assert "Deal again · 500" in buttons(message, enabled=False)
    assert "Reset chips" in buttons(await casino.slash(ann, "deal", bet="min"))
    question = await casino.press(ann, message, "Reset chips")
    assert "rankings" in private_words(question)
    confirm = button(question, "Yes")
    await casino.press(ann, question, "Yes")
    assert await casino.chips(ann) == 1000
    assert "No finished rounds" in words(await casino.slash(ann, "history"))
    assert "0 rounds" in words(await casino.slash(ann, "stats"))
    await casino.deal(LOSS, "Stand")
    assert "used up" in private_words(await casino.send_id(ann, question, confirm))
    assert await casino.chips(ann) == 900
    assert f"1. {ann.mention} −1,100" in words(await casino.slash(ann, "leaderboard"))


async def test_a_loss_cannot_be_dodged_by_a_reset(casino):
    ann = casino.ann
    question = await casino.slash(ann, "reset chips")
    message = await casino.deal(LOSS)
    assert "round in play" in private_words(await casino.slash(ann, "reset chips"))
    assert "round in play" in private_words(await casino.press(ann, question, "Yes"))
    await casino.press(ann, message, "Stand")
    assert buttons(await casino.press(ann, question, "Cancel")) == {}
    assert await casino.chips(ann) == 900


async def test_the_leaderboard_counts_this_server_only(casino):
    assert "Nobody" in words(await casino.slash(casino.ann, "leaderboard"))
    await casino.deal(LOSS, "Stand")
    await casino.deal(WIN, "Stand", who=casino.bob)
    casino.stack("A T K 9")
    await casino.ann.user.slash("deal", bet="500")
    board = words(await casino.slash(casino.ann, "leaderboard"))
    assert f"1. {casino.bob.mention} +100\n2. {casino.ann.mention} −100" in board
    assert "honour" in board


async def test_rules_are_taught_from_the_table(casino):
    classic, late, vegas = [
        words(await casino.slash(casino.ann, "rules", table=name)) for name in ("classic", "after-hours", "casino")
    ]
    assert "Split aces play like any hand" in classic
    assert "Not at this table: split, surrender, insurance" in late
    assert "hits a soft 17" in vegas
    await casino.slash(casino.bob, "table", rules="casino", min_bet=25)
    assert "Bet 25 to 500" in words(await casino.slash(casino.ann, "rules"))
