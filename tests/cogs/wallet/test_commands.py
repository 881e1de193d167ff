import re

from tests.cogs.wallet.playing import LOSS, PUSH, WIN, all_time
from tests.e2e.casino import button, buttons, private_words, words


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
    assert list(buttons(history)) == ["Review", "Newer"]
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
    assert "Balance 1,000" in words(await casino.press(ann, first, "Refill"))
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
    assert "Refilled" in words(await casino.send_id(ann, message, f"refill:{ann.id}:2"))
    assert "Place Bet" in buttons(message)


async def test_a_refill_leads_to_a_bet_at_the_table_that_was_asked_for(casino):
    await go_broke(casino)
    refusal = await casino.slash(casino.ann, "deal", bet="50", table="european")
    picker = await casino.press(casino.ann, refusal, "Refill")
    casino.stack(LOSS)
    assert "European" in words(await casino.press(casino.ann, picker, "Place Bet"))
    assert await casino.chips(casino.ann) == 500


async def test_a_refill_at_a_shared_table_leads_back_to_it(casino):
    await go_broke(casino)
    table = await casino.slash(casino.bob, "table")
    refilled = await casino.press(casino.ann, await casino.press(casino.ann, table, "10"), "Refill")
    assert ("Refilled" in private_words(refilled), buttons(refilled)) == (True, {})
    assert "bets 10" in words(await casino.press(casino.ann, table, "10", "Place Bet"))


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
