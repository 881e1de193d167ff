"""What players and managers are told when a trick is closed to them, and that each refusal's advice works."""

import pytest

from db import titles, tournaments
from tests.cogs.guide.test_customise import customised, ranked_on
from tests.cogs.tables.test_commands import TWO_SEATS, bet, two_seated
from tests.cogs.tournaments.test_commands import LOSE, WIN, open_one, play, public, read
from tests.e2e.casino import buttons, private_words, words
from tools.loopback.message import walk


async def settings(casino):
    return await casino.slash(casino.manager, "settings")


async def test_a_deletion_says_first_what_it_costs_and_later_why(casino):
    await casino.deal(LOSE, "Stand")
    question = await casino.press(casino.ann, await casino.slash(casino.ann, "privacy"), "Delete my data")
    assert "out of every ranking, and win no title, for 35 days" in words(question).splitlines()[1]
    await casino.press(casino.ann, question, "Yes")
    assert "unranked" in words(await casino.deal(WIN, "Stand"))
    board = private_words(await casino.slash(casino.ann, "leaderboard"))
    assert ("Nobody is ranked" in board, "back in the rankings <t:" in board) == (True, True)


async def test_at_a_table_each_bet_is_ranked_by_the_server_s_limits(casino):
    table = await casino.slash(casino.ann, "table", max_bet=1000, seats=2)
    assert "Bets outside this server's limits, 10 to 500, are unranked" in words(table)
    casino.stack("T T 7 T T T")
    await casino.press(casino.ann, table, "50", "50", "Place Bet")
    await bet(casino, table, casino.bob, chip="Max")
    assert words(table).count("unranked") == 1
    for who in (casino.ann, casino.bob):
        await casino.press(who, table, "Stand")
    assert [await ranked_on(casino, who) for who in (casino.ann, casino.bob)] == [(1, 1), (0, 0)]
    await casino.set_limits(casino.manager, await settings(casino), "10", "1000")
    assert "Bets outside" not in words(table)


async def test_binding_limits_bind_after_hours_where_it_is_the_default(casino):
    panel = await settings(casino)
    await casino.choose(casino.manager, panel, "table:0", "after-hours")
    await casino.set_limits(casino.manager, panel, "10", "50")
    await casino.press(casino.manager, panel, "Make binding")
    assert "over the maximum" in private_words(await casino.slash(casino.ann, "deal", bet="500", table="after-hours"))
    assert "unranked" not in words(await casino.deal(WIN, bet="50", table="after-hours"))


async def test_a_minimum_that_nobody_can_pay_leads_somewhere_that_deals(casino):
    panel = await settings(casino)
    await casino.set_limits(casino.manager, panel, "2000", "5000")
    assert "after-hours" in private_words(await casino.slash(casino.ann, "deal", bet="10"))
    await casino.press(casino.manager, panel, "Make binding")
    assert "direct message" in private_words(await casino.slash(casino.ann, "deal", bet="10"))
    casino.stack(WIN)
    assert "bet 10" in words(casino.answer(await casino.ann.user.slash("deal", bet="10")))


async def test_manage_messages_alone_cannot_change_the_default_table(casino, moderator):
    mine = await customised(casino, moderator, blackjack_pays="1:1")
    assert "Saved" in words(await casino.press(moderator, mine, "Save for server"))
    default = await customised(casino, casino.manager, decks="8", blackjack_pays="3:2")
    await casino.press(casino.manager, default, "Save for server")
    assert "Manage Server" in private_words(await casino.press(moderator, mine, "Save for server"))
    assert "You win 150" in words(await casino.deal("A 6 K 5"))


async def test_same_bet_under_a_new_minimum_says_what_works_at_a_table(casino):
    table = await two_seated(casino)
    await casino.slash(casino.ann, "table", min_bet=250)
    table = await casino.slash(casino.ann, "table")
    for who in (casino.ann, casino.bob):
        await casino.press(who, table, "Stand")
    refusal = private_words(await casino.press(casino.bob, table, "Same bet"))
    assert ("Tap chips" in refusal, "/deal" in refusal) == (True, False)
    assert "bets 250" in words(await casino.press(casino.bob, table, "250", "Place Bet"))


@pytest.mark.parametrize("shoe", [TWO_SEATS, "T T A 9 6 6"])
async def test_a_removed_player_stands_at_once_keeps_their_skill_and_can_be_let_back(casino, shoe):
    table = await two_seated(casino, shoe)
    panel = await casino.press(casino.manager, table, "Manage")
    if "No insurance" in buttons(table):
        await casino.press(casino.bob, table, "No insurance")
    await casino.choose(casino.manager, panel, ":remove", casino.ann)
    assert f"{casino.bob.mention}, your turn" in words(table)
    await casino.press(casino.bob, table, "Stand")
    assert ("removed" in words(table), "timed out" in words(table)) == (True, False)
    assert await ranked_on(casino, casino.ann) == (1, 0)
    assert "removed" in private_words(await casino.press(casino.ann, table, "Same bet"))
    assert "can bet here" in words(await casino.choose(casino.manager, panel, ":letback", casino.ann))
    assert "bets 100" in words(await casino.press(casino.ann, table, "Same bet"))


async def test_an_opener_can_undo_their_own_removal_and_not_a_manager_s(casino):
    table = await casino.slash(casino.ann, "table")
    own = await casino.press(casino.ann, table, "Manage")
    for remover, answer in ((casino.ann, "can bet here"), (casino.manager, "only a manager can")):
        await casino.choose(remover, await casino.press(remover, table, "Manage"), ":remove", casino.bob)
        assert answer in words(await casino.choose(casino.ann, own, ":letback", casino.bob))


async def test_the_bot_can_be_neither_removed_nor_hidden(casino):
    table_panel = await casino.press(casino.manager, await casino.slash(casino.ann, "table"), "Manage")
    roster = await casino.press(casino.manager, await casino.slash(casino.manager, "leaderboard"), "Manage rankings")
    bot = str(casino.env.bot.user.id)
    chosen = {"component_type": 5, "values": [bot]}
    for panel, menu in ((table_panel, ":remove"), (roster, ":member")):
        [menu_id] = [node["custom_id"] for node in walk(panel.components) if node.get("custom_id", "").endswith(menu)]
        assert "is a bot" in private_words(await casino.send_id(casino.manager, panel, menu_id, **chosen))


async def test_a_lapsed_sit_out_leaves_the_table_s_message_even_over_a_restart(casino):
    table = await casino.slash(casino.ann, "table")
    for _ in range(2):
        casino.stack(WIN)
        await casino.press(casino.ann, table, "100", "Place Bet", "Deal now")
        await casino.env.advance_time(32)
    await casino.restart()
    await casino.env.advance_time(50)
    assert "sits out" in words(table)
    await casino.env.advance_time(12)
    assert "sits out" not in words(table)
    assert "bets 100" in words(await casino.press(casino.ann, table, "Same bet"))


async def test_lowering_the_seats_to_the_bets_placed_deals(casino):
    table = await casino.slash(casino.ann, "table")
    await bet(casino, table, casino.ann, casino.bob, casino.manager)
    casino.stack(TWO_SEATS)
    panel = await casino.choose(casino.ann, await casino.press(casino.ann, table, "Manage"), ":seats", "2")
    assert ("Saved." in words(panel), "your turn" in words(table)) == (True, True)
    assert await casino.chips(casino.manager) == 1000


async def test_a_member_who_has_not_played_is_named_counted_and_brought_back(casino):
    async def roster():
        return await casino.press(casino.manager, await casino.slash(casino.manager, "leaderboard"), "Manage rankings")

    panel = await casino.choose(casino.manager, await roster(), ":member", casino.bob)
    assert (f"{casino.bob.mention} is hidden" in words(panel), "Hidden now: 1" in words(panel)) == (True, True)
    assert "'label': 'bob'" in str(panel.components)
    panel = await casino.choose(casino.manager, await roster(), ":anyone", casino.bob)
    assert (f"{casino.bob.mention} is back" in words(panel), "Hidden now: 0" in words(panel)) == (True, True)
    await casino.deal(WIN, "Stand", who=casino.bob)
    assert "bob" in words(await casino.slash(casino.ann, "leaderboard"))


async def test_a_tournament_is_not_listed_in_another_channel(casino):
    await open_one(casino)
    elsewhere = casino.answer(await casino.bob.slash(casino.guild.create_text_channel("lobby"), "tournament"))
    assert list(buttons(elsewhere)) == ["New"]


@pytest.mark.parametrize("killed", [False, True])
async def test_a_manager_voids_a_result_and_both_messages_say_so(casino, monkeypatch, killed):
    board = await open_one(casino)
    for who, shoe in ((casino.bob, LOSE), (casino.manager, LOSE), (casino.ann, WIN)):
        last = await play(casino, who, board, *[shoe] * 5)
        assert ("End now" in buttons(last)) == (who is casino.ann)
    await casino.press(casino.ann, last, "End now", "Yes")
    await casino.env.advance_time(6)
    result = await casino.press(casino.ann, board, "Result")
    assert "can void" in private_words(await casino.press(casino.ann, result, "Manage"))
    panel = await casino.press(casino.manager, await casino.press(casino.manager, board, "Result"), "Manage")
    if killed:
        monkeypatch.setattr(casino.env.bot.live_messages["tournament"], "follow_up", lambda _: None)
    await casino.press(casino.manager, panel, "Void", "Yes")
    if killed:
        await casino.restart()
    await casino.env.advance_time(35 if killed else 1)
    assert await casino.database.read(tournaments.deadlines, float("inf")) == []
    assert (len(public(casino, "void")), public(casino, "Tournament result")) == (2, [])
    assert "void" in read(casino, board)
    assert await casino.database.read(titles.held_by, casino.ann.id) == (0, 0)


async def test_advise_on_an_open_hand_is_a_hint_and_a_tournament_has_none(casino):
    ann = casino.ann
    hand = await casino.deal("T 7 6 T")
    assert "Hit" in private_words(await casino.slash(ann, "advise", hand="I have 16 against a 7"))
    await casino.press(ann, hand, "Stand")
    assert await ranked_on(casino, ann) == (-1, 0)
    casino.stack("T 7 6 T")
    await casino.press(ann, await casino.press(ann, await open_one(casino), "Play"), "Place Bet")
    assert "no hints" in words(casino.answer(await ann.user.slash("advise", hand="9 7 vs 7 H17")))
    assert "Hit" in private_words(await casino.slash(ann, "advise", hand="16 vs 8"))
