import json

import pytest

from blackjack.rules import CLASSIC
from blackjack.text.bet_grammar import parse_bet
from bot.chat.card_emojis import NAMES
from db import rounds, servers
from tests.e2e.casino import button, buttons, private_words, words


async def test_a_round_is_one_message_with_one_call_for_each_press(casino):
    calls = len(casino.env.http_requests)
    message = await casino.deal("Ah 6h 6d Kc Td 9s")
    assert "[6h] [Back]" in words(message)
    assert "▶ Your hand · soft 17 · bet 100\n# [Ah] [6d]" in words(message)
    assert "dealer stands on soft 17" in words(message)
    assert "Balance 900" in words(message)
    assert (await casino.press(casino.ann, message, "Hit", "Stand")).id == message.id
    assert "[6h] [Kc] [9s]" in words(message)
    assert "### You win 100\nThe dealer busts · Balance 1,100" in words(message)
    assert list(buttons(message)) == ["Deal again · 100", "Change bet", "Review"]
    assert (await casino.chips(casino.ann), len(casino.env.http_requests) - calls) == (1100, 3)


@pytest.mark.parametrize(
    ("table", "enabled", "disabled"),
    [
        ("classic", "Hit Stand Double Rules Hint", "Split"),
        ("after-hours", "Hit Stand Double Rules Hint", ""),
        ("casino", "Hit Stand Double Surrender Rules Hint", "Split"),
    ],
)
async def test_moves_are_absent_or_disabled_and_cannot_be_forged(casino, table, enabled, disabled):
    message = await casino.deal("T 6 6 K", table=table)
    assert (list(buttons(message)), list(buttons(message, enabled=False))) == (enabled.split(), disabled.split())
    hit, before = button(message, "Hit"), words(message)
    for forged in (
        *(hit.replace("hit", move) for move in ("split", "insure", "cheat")),
        "move:-1:0:hit",
        "move",
        "",
        f"move:{2**64}:0:hit",
        "move:99:0:hit",
    ):
        assert (await casino.send_id(casino.ann, message, forged)).ephemeral
    assert (words(message), await casino.chips(casino.ann)) == (before, 900)


async def test_a_restart_in_the_middle_of_a_split(casino):
    message = await casino.deal("8s 6h 8d Kc 3h Td 9s 7c", "Split", "Double", bet="50")
    assert "▶ Hand 2 · 18" in words(message)
    await casino.restart()
    await casino.press(casino.ann, message, "Stand")
    assert "Hand 1 · 20 · bet 100 · won" in words(message)
    assert "Hand 2 · 18 · bet 50 · won" in words(message)
    assert "You win 150\nWon, won · Balance 1,150" in words(message)
    assert await casino.chips(casino.ann) == 1150


@pytest.mark.parametrize(
    ("shoe", "labels", "says", "chips"),
    [
        (
            "T A 9 T",
            ["Take insurance"],
            "You break even\nDealer's blackjack · Balance 1,000\nInsurance of 50 paid",
            1000,
        ),
        ("6 A 5 T", ["No insurance"], "You lose 100\nDealer's blackjack", 900),
        ("T A T 8", ["Take insurance", "Stand"], "Insurance of 50 lost.", 1050),
        ("T T 6 8", ["Surrender"], "You lose 50\nSurrendered", 950),
        ("T T 8 8", ["Stand"], "You break even\nYou both have 18", 1000),
        ("T T 6 8 K", ["Hit"], "You lose 100\nBust with 26", 900),
        ("A T K 8", [], "You win 150\nBlackjack pays 3:2", 1150),
        ("A T K A", [], "You break even\nYou both have blackjack", 1000),
        ("T T 8 9", ["Stand"], "You lose 100\n19 beats 18", 900),
    ],
)
async def test_the_end_says_why(casino, shoe, labels, says, chips):
    message = await casino.deal(shoe, *labels, table="casino")
    assert says in words(message)
    assert f"Balance {chips:,}" in words(message)
    assert await casino.chips(casino.ann) == chips


async def test_insurance_on_a_blackjack_is_called_even_money(casino):
    message = await casino.deal("A A K 8", bet="15")
    assert "It costs 7.5" in words(message)
    assert "even money" in words(message)
    assert list(buttons(message)) == ["Take insurance", "No insurance", "Rules", "Hint"]


async def test_bad_bets_are_refused_privately_and_cost_nothing(casino):
    for bet in ("-1", "0", "55.5", "1e9", "@everyone", "501"):
        answer = private_words(await casino.slash(casino.ann, "deal", bet=bet))
        assert "10 to 500" in answer
        assert "everyone" not in answer
    assert await casino.chips(casino.ann) == 1000
    assert "bet 500" in words(await casino.deal("T T 8 9", "Stand", bet="ALL"))
    await casino.deal("T T 8 9", "Stand", bet="300")
    assert "you can bet up to 200" in private_words(await casino.slash(casino.ann, "deal", bet="201"))


async def test_autocomplete_offers_only_bets_that_work(casino):
    async def offered(typed):
        return [choice["value"] for choice in await casino.ann.autocomplete(casino.channel, "deal", "bet", typed)]

    assert await offered("") == ["min", "half", "max", "all", "10", "25", "50", "100", "250"]
    assert await offered("M") == ["min", "max"]
    assert await offered(" 77") == ["77"]
    assert await offered("9000") == []
    await casino.deal("T T 8 8", "Stand", bet="500")
    assert await offered("50") == ["50", "500"]
    assert await offered("5") == []
    assert await offered("10%") == ["100"]
    for choice in await casino.ann.autocomplete(casino.channel, "deal", "bet", ""):
        assert parse_bet(choice["name"], CLASSIC, 10_000) == parse_bet(choice["value"], CLASSIC, 10_000)


async def test_the_picker_adds_chips_and_remembers_the_last_bet(casino):
    ann = casino.ann
    picker = await casino.slash(ann, "deal")
    assert "Your bet: 500" in words(await casino.press(ann, picker, "Max"))
    assert "Place Bet" not in buttons(await casino.press(ann, picker, "Clear"))
    await casino.press(ann, picker, "25", "50", "10")
    late_chip, place = button(picker, "10"), button(picker, "Place Bet")
    casino.stack("A T K 8")
    assert "bet 85" in words(await casino.press(ann, picker, "Place Bet"))
    for late in (late_chip, place):
        assert "already used" in words(await casino.send_id(ann, picker, late))
    assert await casino.chips(ann) == 1127.5
    assert "Your bet: 85" in words(await casino.press(ann, picker, "Change bet"))
    assert "Your bet: 85" in words(await casino.slash(ann, "deal"))


async def test_an_old_button_on_an_edited_message_shows_the_present(casino):
    message = await casino.deal("2 T 3 8 4 5")
    hit = button(message, "Hit")
    await casino.press(casino.ann, message, "Hit")
    assert "Your hand · 9 ·" in words(await casino.send_id(casino.ann, message, hit))
    casino.stack("T 9 6 8")
    await casino.press(casino.ann, message, "Stand", "Deal again")
    await casino.send_id(casino.ann, message, hit)
    assert "That round is over" in words(message)
    assert "Your hand · 16 ·" in words(message)


async def test_another_players_press_is_refused_privately(casino):
    message = await casino.deal("T T 8 9")
    for label in ("Hit", "Hint"):
        assert "another player" in private_words(await casino.press(casino.bob, message, label))
    await casino.press(casino.ann, message, "Stand")
    for label in ("Deal again", "Change bet"):
        assert "another player" in private_words(await casino.press(casino.bob, message, label))
    assert "no seat" in private_words(await casino.press(casino.bob, message, "Review"))
    assert (await casino.chips(casino.ann), await casino.chips(casino.bob)) == (900, 1000)


async def test_a_failed_reply_loses_no_hand_and_the_round_follows_to_a_dm(casino, monkeypatch):
    monkeypatch.setattr("bot.chat.sender.RETRY_SECONDS", ())
    casino.env.inject_error("POST", "*", status=500, times=4)
    casino.stack("Th 9h 6h 8h")
    assert not (await casino.ann.slash(casino.channel, "deal", bet="100")).acknowledged
    again = casino.answer(await casino.ann.user.slash("deal", bet="500"))
    assert "[Th] [6h]" in words(again)
    assert "no new bet" in words(again)
    await casino.press(casino.ann.user, again, "Stand")
    assert await casino.chips(casino.ann) == 900


async def test_no_payload_or_log_line_holds_the_hole_card_or_seed_early(casino, caplog):
    caplog.set_level("DEBUG", logger="bot")
    calls = len(casino.env.http_requests)
    message = await casino.deal("8s Ah 8d 7c 3h Td", "No insurance", "Split")
    await casino.press(casino.ann, message, "Hint")
    for name in ("deal", "fair", "history", "balance", "stats"):
        await casino.slash(casino.ann, name)
    assert "still in play" in words(await casino.slash(casino.ann, "fair", round=1))
    assert "still in play" in words(await casino.send_id(casino.ann, message, "review:1"))
    secrets = [
        "seven_of_clubs",
        "7♣",
        (await casino.database.read(rounds.find, 1)).seed.hex(),
        (await casino.player(casino.ann)).next_seed.hex(),
    ]

    def leaked():
        sent = json.dumps([call.json for call in casino.env.http_requests[calls:]], ensure_ascii=False) + caplog.text
        return [secret for secret in secrets if secret in sent]

    assert leaked() == []
    await casino.press(casino.ann, message, "Stand", "Stand")
    await casino.slash(casino.ann, "fair")
    assert leaked() == [secrets[0], secrets[2]]


async def test_cards_are_text_until_the_emojis_are_up(casino):
    await (await casino.env.bot.fetch_application_emojis())[0].delete()
    casino.env.inject_error("POST", "/applications/*/emojis")
    await casino.restart()
    assert "`10♥` `6♠`" in words(await casino.deal("Th 9 6 8"))
    await casino.env.advance_time(61)
    assert "[Th] [6s]" in words(await casino.slash(casino.ann, "deal"))
    assert len(await casino.env.bot.fetch_application_emojis()) == len(NAMES)


async def test_commands_are_registered_only_when_they_differ(casino):
    await casino.restart()
    assert sum(call.method == "PUT" for call in casino.env.http_requests) == 1
    casino.env.bot.tree.remove_command("daily")
    await casino.env.bot.tree.sync()
    await casino.restart()
    assert "daily" in casino.ann.available_commands(casino.channel)


async def test_a_flood_is_refused_for_that_player_alone(casino):
    await casino.restart(rate_limit=3)
    answers = [words(await casino.slash(casino.ann, "balance")) for _ in range(4)]
    assert ["limit is 3" in answer for answer in answers] == [False, False, False, True]
    assert "1,000 chips" in words(await casino.slash(casino.bob, "balance"))
    await casino.env.advance_time(10)
    assert "1,000 chips" in words(await casino.slash(casino.ann, "balance"))


async def test_a_fault_is_answered_undone_and_logged_with_its_round(casino, monkeypatch, caplog):
    message = await casino.deal("6 T 5 8 T")
    with monkeypatch.context() as broken:
        broken.setattr("db.standings.add_net", None)
        assert "Something went wrong" in private_words(await casino.press(casino.ann, message, "Double"))
    assert "round=1" in caplog.records[-1].getMessage()
    caplog.clear()
    assert await casino.chips(casino.ann) == 900
    await casino.press(casino.ann, message, "Double")
    assert await casino.chips(casino.ann) == 1200


async def test_a_second_press_of_deal_again_does_not_say_that_no_bet_was_taken(casino):
    message = await casino.deal("T T 8 8", "Stand")
    again = button(message, "Deal again")
    casino.stack("T T 7 8")
    for _ in range(2):
        await casino.send_id(casino.ann, message, again)
    assert "already used" in words(message)
    assert await casino.chips(casino.ann) == 900


@pytest.mark.parametrize("in_a_dm", [False, True])
async def test_an_old_public_button_does_not_show_a_private_round(casino, in_a_dm):
    public = await casino.deal("T T 8 8")
    await casino.press(casino.ann, await casino.slash(casino.ann, "deal"), "Stand")
    casino.stack("T T 7 8")
    if in_a_dm:
        await casino.ann.user.slash("deal", bet="333")
    else:
        await casino.database.write(servers.save, casino.guild.id, servers.Server(private=True))
        await casino.slash(casino.ann, "deal", bet="333")
    assert "bet 333" in private_words(await casino.press(casino.ann, public, "Hit"))
    assert "333" not in words(public).replace(casino.ann.mention, "")


async def test_a_refill_is_offered_to_its_owner_and_only_where_it_gains_chips(casino):
    await casino.deal("A T K 8", bet="500")
    await casino.database.write(servers.save, casino.guild.id, servers.Server(min_bet=7_000, max_bet=20_000))
    assert "Refill" not in buttons(await casino.deal("T T 8 9", "Stand", bet="700"))
    broke = await casino.deal("T T 8 9", "Stand", bet="700")
    assert "Refill" in buttons(await casino.slash(casino.ann, "deal"))
    assert "another player" in private_words(await casino.press(casino.bob, broke, "Refill"))
    assert "Your bet: 700" in words(await casino.press(casino.ann, broke, "Refill"))
    await casino.deal("A T K 8", bet="500", who=casino.bob, table="after-hours")
    await casino.database.write(servers.save, casino.guild.id, servers.Server(min_bet=15_000, max_bet=20_000))
    rich = await casino.deal("T T 6 9", who=casino.bob, bet="1500", table="casino")
    await casino.press(casino.bob, rich, "Surrender")
    assert "Balance 1,000" in words(rich)
    assert "under the minimum" in words(rich)
    assert "Refill" not in buttons(rich)
    assert "cheapest way out" in words(await casino.press(casino.bob, rich, "Review"))


async def test_an_old_button_in_a_server_does_not_show_the_next_round_from_a_dm(casino):
    casino.stack("T T 8 8", "T T 7 8")
    in_dm = casino.answer(await casino.ann.user.slash("deal", bet="10"))
    public = await casino.slash(casino.ann, "deal")
    await casino.press(casino.ann.user, in_dm, "Stand", "Deal again")
    assert "Your hand · 17" in private_words(await casino.press(casino.ann, public, "Hit"))
