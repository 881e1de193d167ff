import re

from db import titles
from tests.e2e.casino import button, buttons, private_words, words
from tools.loopback.message import walk

WIN, LOSS, PUSH = "T T T 9", "T T 8 9", "T T 9 9"


async def all_time(casino, who):
    return await casino.press(who, await casino.slash(who, "leaderboard"), "All time")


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
    assert "Net +150 · Balance 1,050\nAnother 100 are at stake now.\nPeak 1,350" in stats
    assert "Streak: 2 lost\nLongest: 3 won, 2 lost" in stats
    history = await casino.slash(ann, "history")
    assert "page 1 of 2\n−100 · Round 6" in private_words(history)
    assert "page 2 of 2\n+150 · Round 1" in words(await casino.press(ann, history, "Older"))
    assert list(buttons(history)) == ["Newer"]
    assert "Round 2 · decision 1" in words(await casino.press(ann, await casino.press(ann, history, "Newer"), "Review"))


async def go_broke(casino):
    await casino.deal(LOSS, "Stand", bet="500")
    return await casino.deal(LOSS, "Stand", bet="all")


async def test_a_refill_keeps_the_record_is_never_net_and_works_once(casino):
    ann = casino.ann
    assert buttons(await casino.slash(ann, "balance")) == {}
    await go_broke(casino)
    first, second = await casino.slash(ann, "balance"), await casino.slash(ann, "balance")
    refill = button(first, "Refill")
    assert "1,000 chips" in private_words(await casino.press(ann, first, "Refill"))
    assert "under 10 chips" in private_words(await casino.press(ann, second, "Refill"))
    stats = words(await casino.slash(ann, "stats"))
    assert "Rounds 2" in stats
    assert "Net −1,000 · Balance 1,000\nPeak 1,000 · Refills 1" in stats
    assert "1 refill\n−500 · Round 2" in words(await casino.slash(ann, "history"))
    assert " −1,000\n" in words(await all_time(casino, ann))
    await go_broke(casino)
    assert "refill is used" in private_words(await casino.send_id(ann, first, refill))
    assert await casino.chips(ann) == 0


async def test_a_refill_waits_for_an_open_stake_and_is_its_owners(casino):
    ann = casino.ann
    await casino.deal(LOSS, "Stand", bet="500")
    message = await casino.deal(LOSS, bet="all")
    assert buttons(await casino.slash(ann, "balance")) == {}
    assert "round in play" in private_words(await casino.send_id(ann, message, f"refill:{ann.id}:1"))
    await casino.press(ann, message, "Stand")
    assert "another player" in private_words(await casino.send_id(casino.bob, message, f"refill:{ann.id}:2"))
    assert "Refilled" in private_words(await casino.send_id(ann, message, f"refill:{ann.id}:2"))
    assert "You lose 500" in words(message)


async def test_an_open_stake_is_counted_before_any_round_is_finished(casino):
    await casino.deal(WIN)
    assert "900 chips. Another 100 are at stake" in words(await casino.slash(casino.ann, "stats"))


async def test_history_says_how_insurance_ended(casino):
    await casino.deal("T A 9 K", "Take insurance")
    await casino.deal("T A T 8", "Take insurance", "Stand")
    history = words(await casino.slash(casino.ann, "history"))
    assert re.findall("Insurance.*", history) == ["Insurance 50 · lost", "Insurance 50 · won 100"]


async def test_a_reset_works_once(casino):
    ann = casino.ann
    await go_broke(casino)
    question = await casino.slash(ann, "reset chips")
    assert "rankings" in private_words(question)
    confirm = button(question, "Yes")
    await casino.press(ann, question, "Yes")
    assert await casino.chips(ann) == 1000
    assert "No finished rounds" in words(await casino.slash(ann, "history"))
    assert "0 rounds" in words(await casino.slash(ann, "stats"))
    await casino.deal(LOSS, "Stand")
    assert "used up" in private_words(await casino.send_id(ann, question, confirm))
    assert await casino.chips(ann) == 900
    assert re.search(r"1\. \S+ −1,100", words(await all_time(casino, ann)))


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
    board = words(await all_time(casino, casino.ann))
    assert re.search(r"1\. \S+ \+100\n2\. \S+ −100", board)
    assert "honour" in board


async def test_the_leaderboard_turns_for_its_asker_and_is_copied_for_anyone_else(casino):
    ann, bob = casino.ann, casino.bob
    await casino.deal(WIN, "Stand", bet="500")
    await casino.deal("A T K 9", who=bob, bet="10")
    board = await casino.slash(ann, "leaderboard")
    assert "this week\n1. bob +1.5\n2. ann +1.0" in words(board)
    copy = await casino.press(bob, board, "All time")
    assert "1. ann +500" in private_words(copy)
    await casino.press(bob, copy, "Titles")
    assert "Nobody has won a title" in private_words(copy)
    assert "this week" in words(board)
    await casino.press(ann, board, "All time")
    assert ("1. ann +500" in words(board), board.ephemeral) == (True, False)
    assert "don't know" in private_words(await casino.send_id(ann, board, f"board:{ann.id}:month"))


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


async def test_a_manager_hides_a_player_and_brings_them_back(casino):
    ann, bob, manager = casino.ann, casino.bob, casino.manager
    await casino.deal(WIN, "Stand")
    await casino.deal(LOSS, "Stand", who=bob)
    assert list(buttons(await casino.slash(bob, "leaderboard"))) == ["This week", "All time", "Titles"]
    board, anns = await casino.slash(manager, "leaderboard"), await casino.slash(ann, "leaderboard")
    assert "Manage Messages" in private_words(await casino.press(bob, board, "Manage rankings"))
    panel = await casino.press(manager, board, "Manage rankings")

    async def choose(who, menu, value):
        return await casino.send_id(who, panel, f"hide:{menu}", component_type=3, values=[str(value)])

    assert "Manage Messages" in words(await casino.send_id(bob, board, "hide:1:leader", values=[str(ann.id)]))
    assert "don't know" in words(await choose(manager, "1:leader", "x"))
    assert "Hidden now: 1" in private_words(await choose(manager, "1:leader", ann.id))
    assert re.search(r"here\n1\. \S+ −100\n-#", words(await all_time(casino, bob)))
    assert "has hidden you" in private_words(await casino.slash(ann, "leaderboard"))
    assert "has hidden you" in private_words(await casino.press(ann, anns, "All time"))
    assert "hidden" not in words(anns)
    assert "Hidden now: 0" in words(await choose(manager, "0:hidden", ann.id))
    assert re.search(r"here\n1\. \S+ \+100\n2", words(await all_time(casino, bob)))


async def test_rules_are_taught_from_the_table(casino):
    classic, late, vegas = [
        words(await casino.slash(casino.ann, "rules", table=name)) for name in ("classic", "after-hours", "casino")
    ]
    assert "Split aces play like any hand" in classic
    assert "Not at this table: split, surrender, insurance" in late
    assert "hits a soft 17" in vegas
    await casino.slash(casino.bob, "table", rules="casino", min_bet=25)
    assert "Bet 25 to 500" in words(await casino.slash(casino.ann, "rules"))
