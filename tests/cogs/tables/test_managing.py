"""Managing a table, and the pace of its rounds."""

import pytest

from db import servers
from tests.cogs.tables.test_commands import TWO_SEATS, bet, two_seated
from tests.e2e.casino import button, buttons, private_words, words


async def stand(casino, table, *players):
    for who in players:
        await casino.press(who, table, "Stand")


async def test_closing_returns_the_bets_and_frees_the_channel(casino, moderator):
    table = await casino.slash(casino.ann, "table")
    await bet(casino, table, casino.bob)
    assert "Only the table's opener" in private_words(await casino.press(casino.bob, table, "Manage"))
    panel = await casino.press(moderator, table, "Manage")
    close = button(panel, "Close table")
    assert "Only the table's opener" in private_words(await casino.send_id(casino.bob, table, close))
    assert "1 bet" in private_words(await casino.press(moderator, panel, "Close table"))
    assert ("bets were returned" in words(table), buttons(table), await casino.chips(casino.bob)) == (True, {}, 1000)
    assert "has closed" in private_words(await casino.send_id(moderator, panel, close))
    assert "Place Bet" in buttons(await casino.slash(casino.bob, "table"))


async def test_new_terms_and_closing_wait_for_the_round_in_play(casino):
    table = await two_seated(casino)
    panel = await casino.press(casino.ann, table, "Manage")
    assert "from the next round" in words(await casino.choose(casino.ann, panel, ":rules", "casino"))
    await casino.choose(casino.ann, panel, ":remove", casino.bob)
    assert "Classic table" in words(table)
    assert "Surrender" not in buttons(table)
    await stand(casino, table, casino.ann)  # and Bob's turn is not waited for
    assert "Casino table" in words(table)
    assert "removed from this table" in private_words(await casino.press(casino.bob, table, "Same bet"))
    casino.stack("T 7 9 T")
    await casino.press(casino.ann, table, "Same bet", "Deal now")
    assert "after this round" in words(await casino.press(casino.ann, panel, "Close table"))
    assert "is closing" in private_words(await casino.slash(casino.ann, "table", min_bet=20))
    await casino.restart()
    await stand(casino, table, casino.ann)
    assert "net +100" in words(table)
    assert list(buttons(table)) == ["Review"]


async def test_a_press_after_the_closing_leaves_the_last_result(casino):
    table = await two_seated(casino)
    late = button(table, "Stand")
    await casino.press(casino.ann, await casino.press(casino.ann, table, "Manage"), "Close table")
    await stand(casino, table, casino.ann, casino.bob)
    await casino.restart()
    assert "has closed" in private_words(await casino.send_id(casino.bob, table, late))
    assert "Dealer" in words(table)
    assert list(buttons(table)) == ["Review"]


async def test_a_removal_returns_the_bet_and_lasts_until_the_table_closes(casino, moderator):
    table = await casino.slash(casino.ann, "table")
    await bet(casino, table, casino.bob, moderator)
    panel = await casino.press(casino.ann, table, "Manage")
    assert "is a manager" in private_words(await casino.choose(casino.ann, panel, ":remove", moderator))
    await casino.choose(casino.ann, panel, ":remove", casino.bob)
    assert "their bet was returned" in words(table)
    assert (await casino.chips(casino.bob), await casino.chips(moderator)) == (1000, 900)
    await casino.press(casino.bob, await casino.slash(casino.bob, "privacy"), "Delete my data", "Yes")
    assert "removed from this table" in private_words(await casino.press(casino.bob, table, "Max"))
    await casino.choose(moderator, await casino.press(moderator, table, "Manage"), ":remove", casino.ann)
    assert "Only the table's opener" in private_words(await casino.press(casino.ann, panel, "Close table"))
    await casino.press(moderator, await casino.press(moderator, table, "Manage"), "Close table")
    assert "choosing" in words(await casino.press(casino.bob, await casino.slash(casino.bob, "table"), "Max"))


async def test_a_change_returns_only_the_bets_that_it_affects(casino):
    table = await casino.slash(casino.ann, "table")
    await bet(casino, table, casino.ann)
    await bet(casino, table, casino.bob, chip="25")
    await casino.set_limits(casino.ann, await casino.press(casino.ann, table, "Manage"), "50", "200")
    assert "were returned" in words(table)
    assert (await casino.chips(casino.ann), await casino.chips(casino.bob)) == (900, 1000)
    assert "Only the table's opener" in private_words(await casino.slash(casino.bob, "table", rules="casino"))
    assert "Casino table\n-# Bets 50 to 200" in words(await casino.slash(casino.ann, "table", rules="casino"))
    assert await casino.chips(casino.ann) == 1000


@pytest.mark.parametrize("by_panel", [True, False])
async def test_binding_reaches_an_open_table(casino, by_panel):
    table = await casino.slash(casino.ann, "table", max_bet=1000)
    await casino.press(casino.bob, table, "50", "50", "Place Bet")
    await casino.press(casino.ann, table, "Max", "Place Bet")
    if by_panel:
        await casino.press(casino.manager, await casino.slash(casino.manager, "settings"), "Make binding")
    else:  # as if the bot had stopped before it came to this table
        await casino.database.write(servers.save, casino.guild.id, servers.Server(binding=True))
        await casino.press(casino.ann, table, "Deal now")
    assert "Bets 10 to 500" in words(table)
    assert (await casino.chips(casino.ann), await casino.chips(casino.bob)) == (1000, 900)


async def test_two_timeouts_running_sit_a_player_out_for_one_round(casino):
    table = await two_seated(casino)
    casino.stack(TWO_SEATS, "T 7 9 T")
    for again in (True, False):
        await stand(casino, table, casino.ann)
        await casino.env.advance_time(31)
        for who in (casino.ann, casino.bob) if again else ():
            await casino.press(who, table, "Same bet")
    assert f"{casino.bob.mention} timed out twice running" in words(table)
    assert "sit out" in private_words(await casino.press(casino.bob, table, "Same bet"))
    await casino.press(casino.ann, table, "Same bet")
    await casino.env.advance_time(6)
    await stand(casino, table, casino.ann)
    assert f"{casino.bob.mention} bets 100" in words(await casino.press(casino.bob, table, "Same bet"))


@pytest.mark.parametrize(
    ("bob_presses", "chooser", "wait"),
    [("Same bet", False, 5), ("Leave", False, 5), ("Same bet", True, 20), (None, False, 20)],
)
async def test_cards_come_soon_once_the_regulars_have_bet_or_left(casino, bob_presses, chooser, wait):
    table = await casino.slash(casino.ann, "table")
    casino.stack(TWO_SEATS, TWO_SEATS)
    await bet(casino, table, casino.ann, casino.bob)
    await casino.press(casino.ann, table, "Deal now", "Stand")
    await stand(casino, table, casino.bob)
    await casino.press(casino.ann, table, "Same bet")
    if bob_presses:
        await casino.press(casino.bob, table, bob_presses)
    if chooser:
        await casino.press(casino.manager, table, "10")
    await casino.env.advance_time(wait - 1)
    assert "Cards come" in words(table)
    await casino.env.advance_time(2)
    assert "your turn" in words(table)


async def test_whoever_is_turned_away_gets_the_longest_held_seat(casino):
    ann, bob, new = casino.ann, casino.bob, casino.manager
    table = await two_seated(casino)
    casino.stack(TWO_SEATS, TWO_SEATS)
    await stand(casino, table, ann, bob)
    await bet(casino, table, new)
    assert "seat is held" in str(casino.env.http_requests[-1].json)
    for who in (bob, ann):
        await casino.press(who, table, "Same bet")
    await stand(casino, table, bob, ann)
    await casino.press(ann, table, "Same bet")
    await casino.press(bob, table, "Same bet")
    await bet(casino, table, new)
    assert [who.mention in words(table) for who in (ann, bob, new)] == [False, True, True]
    assert "your turn" in words(table)


async def test_a_held_seat_is_free_after_ten_seconds(casino):
    table = await two_seated(casino)
    await stand(casino, table, casino.ann, casino.bob)
    await casino.env.advance_time(9)
    await bet(casino, table, casino.manager)
    assert await casino.chips(casino.manager) == 1000
    await casino.env.advance_time(1)
    await casino.press(casino.manager, table, "Place Bet")
    assert await casino.chips(casino.manager) == 900


async def test_choosing_chips_puts_off_the_closing_once(casino):
    table = await casino.slash(casino.ann, "table")
    for _ in range(2):
        await casino.env.advance_time(290)
        await casino.press(casino.bob, table, "10")
    await casino.env.advance_time(12)
    assert "closed" in words(table)


async def test_each_who_cannot_insure_is_told_the_real_cause(casino):
    table = await casino.slash(casino.ann, "table", seats=2, max_bet=1000)
    casino.stack("T T A 9 6 5")
    await bet(casino, table, casino.ann, chip="50")
    await casino.press(casino.bob, table, "Max", "Place Bet")
    assert "too few chips to insure" in words(table)
    assert "no seat in this round" in private_words(await casino.press(casino.manager, table, "Take insurance"))
    assert "do not have that many" in private_words(await casino.press(casino.bob, table, "Take insurance"))


async def test_an_old_button_stores_nothing_about_a_deleted_player(casino):
    table = await two_seated(casino)
    await stand(casino, table, casino.ann, casino.bob)
    old = buttons(table)
    await casino.press(casino.bob, await casino.slash(casino.bob, "privacy"), "Delete my data", "Yes")
    for label in ("Same bet", "Place Bet", "Clear", "Leave", "Review", "Manage", "Hash"):
        await casino.send_id(casino.bob, table, old[label])
    assert not (await casino.player(casino.bob)).era


async def test_binding_limits_widen_a_table_unless_its_opener_narrowed_them(casino):
    panel = await casino.slash(casino.manager, "settings")
    await casino.press(casino.manager, panel, "Make binding")
    table = await casino.slash(casino.ann, "table", min_bet=20)
    await casino.set_limits(casino.manager, panel, "5", "2000")
    assert "Bets 20 to 2,000" in words(table)


async def test_a_chip_pressed_as_the_last_seat_went_holds_a_seat_for_the_next_round(casino):
    table = await casino.slash(casino.ann, "table", seats=2)
    casino.stack(TWO_SEATS)
    chip = button(table, "50")
    await bet(casino, table, casino.ann, casino.bob)
    await casino.send_id(casino.manager, table, chip)
    assert "A seat will be held" in str(casino.env.http_requests[-1].json)
    await stand(casino, table, casino.ann, casino.bob)
    await bet(casino, table, casino.manager)
    assert await casino.chips(casino.manager) == 900


async def test_saving_the_server_s_table_changes_no_setting_without_manage_server(casino, moderator):
    panel = await casino.press(moderator, await casino.slash(moderator, "rules"), "Customise")
    await casino.choose(moderator, panel, ":decks", "2")
    assert "default" not in words(await casino.press(moderator, panel, "Save for server"))
    assert "Classic" in words(await casino.deal("T 9 T 9", "Stand"))
    table = await casino.slash(casino.ann, "table", rules="server")
    assert "2 decks" in private_words(await casino.press(casino.bob, table, "Rules"))
