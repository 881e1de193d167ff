import re
from dataclasses import replace

from blackjack.rules import CLASSIC
from bot.play import rules_policy
from bot.play.invoker import Invoker
from db import grades, servers
from tests.e2e.casino import buttons, private_words, words
from tools.loopback.message import walk


async def test_a_hint_gives_each_value_and_the_reason_above_the_button_that_plays_it(casino):
    message = await casino.deal("T T 6 9 5", bet="200")
    assert (await casino.press(casino.ann, message, "Hint")).id == message.id
    hint = words(message)
    assert "Best move: Hit" in hint
    assert "Hit −106.94 · Stand −108.19 · Double" in hint
    assert re.search(r"busts you 6\d% of the time and the dealer busts 23%", hint)
    assert [node["label"] for node in walk(message.components) if node.get("style", 2) != 2] == ["Hit"]
    assert "Best move" not in words(await casino.press(casino.ann, message, "Hit"))
    assert "You had a hint" in words(await casino.press(casino.ann, message, "Review"))


async def test_a_hint_at_a_table_is_played_once_from_its_own_message(casino):
    table = await casino.slash(casino.ann, "table", seats=2)
    casino.stack("2 T T 3 9 8 4")
    for who in (casino.ann, casino.bob):
        await casino.press(who, table, "10", "Place Bet")
    hint = await casino.press(casino.ann, table, "Hint")
    [(label, play)] = buttons(hint).items()
    assert label == "Hit"
    assert "turn" in private_words(await casino.send_id(casino.bob, table, play))
    assert "You chose Hit" in private_words(await casino.press(casino.ann, hint, "Hit"))
    assert "already been made" in private_words(await casino.send_id(casino.ann, hint, play))
    assert "▶ [2s] [3s] [4s] 9" in words(table)


async def test_a_hint_can_always_be_followed(casino):
    await casino.deal("T T 8 9", "Stand", bet="500")
    hint = words(await casino.press(casino.ann, await casino.deal("A 6 A 9", bet="all"), "Hint"))
    assert "Best move: Hit" in hint
    assert "Split" not in hint


async def test_hints_at_a_table_count_the_other_seats_cards(casino):
    table = await casino.slash(casino.ann, "table", seats=2)
    casino.stack("T T A 9 T 8")
    for who in (casino.ann, casino.bob):
        await casino.press(who, table, "10", "Place Bet")
    assert f"the chance is {93 / 307:.1%}" in private_words(await casino.press(casino.bob, table, "Hint"))
    await casino.press(casino.bob, table, "No insurance")
    await casino.press(casino.ann, table, "No insurance")
    assert "turn" in private_words(await casino.press(casino.bob, table, "Hint"))


async def test_a_review_separates_the_play_from_the_result(casino):
    ann = casino.ann
    review = await casino.press(ann, await casino.deal("T 6 2 T 8 A T", "Hit", "Hit"), "Review")
    assert "decision 2 of 2\n❌ Hit: blunder" in private_words(review)
    assert "wrong play won" in words(review)
    assert "decision 1 of 2" in words(await casino.press(ann, review, "Previous"))
    assert "decision 2 of 2" in words(await casino.press(ann, review, "Next"))
    assert "right play, and it lost" in words(
        await casino.press(ann, await casino.deal("T 6 T T 5", "Stand"), "Review")
    )


async def test_a_review_calls_a_move_that_is_graded_best_as_good_as_the_very_best(casino):
    review = words(await casino.press(casino.ann, await casino.deal("T 4 2 T 8", "Stand"), "Review"))
    assert "Stand is as good as Hit here.\nStand on 12 against 4 to 6" in review
    assert "as good · your move" in review
    assert not re.search("better|beats", review)


async def test_a_review_opens_on_the_whole_round_and_blames_no_blunder_on_luck(casino):
    review = words(await casino.press(casino.ann, await casino.deal("T 2 2 T 8 T", "Hit", "Hit"), "Review"))
    assert review.startswith("### 1 move to improve 🟩❌\nYou lost 100. Decision 2, Hit on 20, gave up")
    assert "luck" not in review


async def test_with_no_hole_card_a_double_is_lost_whole_and_the_coach_said_hit(casino):
    message = await casino.deal("6 T 5 T A", bet="10", table="european")
    assert "Best move: Hit" in words(await casino.press(casino.ann, message, "Hint"))
    await casino.press(casino.ann, message, "Double")
    assert await casino.chips(casino.ann) == 980
    assert "You lost 20. Decision 1, Double on 11" in words(await casino.press(casino.ann, message, "Review"))


async def test_the_coach_and_the_result_of_an_insured_blackjack_say_six_to_five(casino):
    message = await casino.deal("A A K 9", bet="20", table="single-deck")
    shown = words(message) + words(await casino.press(casino.ann, message, "Hint"))
    shown += words(await casino.press(casino.ann, message, "Take insurance"))
    shown += words(await casino.press(casino.ann, message, "Review"))
    assert "6:5" in shown
    assert not re.search("3:2|even money", shown)
    assert await casino.chips(casino.ann) == 1_014


async def test_advice_names_what_it_read(casino):
    async def advice(**options):
        return words(await casino.slash(casino.ann, "advise", **options))

    assert "Best move: Hit\n[Ts] [6h] 16 against [Ts]" in await advice(hand="a ten and a six", upcard="10")
    assert "Best move: Hit\nsoft 18 against [9s]" in await advice(hand="soft 18 vs 9")
    assert "No insurance\n[As] [Kh] blackjack against [As]" in await advice(hand="A K", upcard="A")
    assert "dealer's card" in await advice(hand="A 7")


async def test_a_timeout_is_graded_as_its_move_in_the_background(casino):
    table = await casino.slash(casino.ann, "table")
    casino.stack("6 6 5 T T")
    await casino.press(casino.ann, table, "10", "Place Bet", "Deal now")
    await casino.env.advance_time(35)
    assert (await casino.database.read(grades.report_card, casino.ann.id)).grades == [0, 0, 0, 1]
    assert "The clock made this move" in words(await casino.press(casino.ann, table, "Review"))


async def test_chart_and_advise(casino):
    chart = await casino.slash(casino.ann, "chart", table="casino")
    assert "house edge is 0.527%" in words(chart)
    assert "Hard 12" not in words(chart)
    in_words = private_words(await casino.press(casino.ann, chart, "In words"))
    assert "Hard 12: stand against 4 to 6; otherwise hit." in in_words
    assert "surrender" in in_words
    assert (await chart.attachments[0].read()).startswith(b"\x89PNG")
    advice = words(await casino.slash(casino.ann, "advise", hand="K♠ 6♥", upcard="10", table="casino"))
    assert "Best move: Surrender\n[Ks] [6h] 16" in advice
    assert "Best move: Double" in words(
        await casino.slash(casino.ann, "advise", hand="a,7", upcard="2", soft_17="hits")
    )
    assert "blackjack" in words(await casino.slash(casino.ann, "advise", hand="A K", upcard="5"))
    assert "bust" in private_words(await casino.slash(casino.ann, "advise", hand="K Q 5", upcard="5"))
    assert "not a card" in private_words(await casino.slash(casino.ann, "advise", hand="@everyone", upcard="5"))


async def test_the_chart_shows_the_indices(casino):
    shown = private_words(await casino.slash(casino.ann, "chart", show="indices"))
    assert "Take insurance from +3." in shown
    assert "Hard 15 against 10: Stand from +4, else Hit." in shown


async def test_the_coach_takes_ones_own_rules_and_the_servers(casino):
    ann, write = casino.ann, casino.database.write
    commands = {"rules": {}, "chart": {}, "advise": {"hand": "T 6 vs T"}, "train": {}, "count": {"step": 4}}
    for name, options in commands.items():
        for table in ("mine", "server"):
            assert "Customise" in private_words(await casino.slash(ann, name, table=table, **options))
    await write(rules_policy.save_own, Invoker(ann.id), replace(CLASSIC, decks=2, surrender=True))
    await write(servers.save, casino.guild.id, servers.Server(saved_rules=replace(CLASSIC, decks=4).spelling))
    for name, options in commands.items():
        assert "2 decks" in words(await casino.slash(ann, name, table="mine", **options))
        assert "4 decks" in words(await casino.slash(ann, name, table="server", **options))
    assert "Best move: Surrender" in words(await casino.slash(ann, "advise", hand="T 6 vs T", table="mine"))


async def test_the_indices_shown_are_those_that_count_grades_by(casino):
    await casino.slash(casino.ann, "count", table="single-deck")
    assert "Single-deck" in private_words(await casino.slash(casino.ann, "chart", show="indices"))
