from tests.e2e.casino import buttons, private_words, words


async def test_blackjack_is_deal(casino):
    casino.stack("T 6 6 K")
    assert "bet 50" in words(await casino.slash(casino.ann, "blackjack", bet="50"))
    [choice] = await casino.ann.autocomplete(casino.channel, "blackjack", "bet", "77")
    assert choice["value"] == "77"


async def test_each_button_of_the_help_does_what_it_says(casino):
    guide = await casino.slash(casino.ann, "help")
    expected = {
        "Deal": "Your bet",
        "Rules": "closer to 21",
        "Table": "Place Bet",
        "Train": "Where will you play?",
        "Daily": "1 of 10",
        "Stats": "0 rounds",
    }
    assert list(buttons(guide)) == list(expected)
    for label, phrase in expected.items():
        answer = await casino.press(casino.ann, guide, label)
        assert (phrase in words(answer), answer.ephemeral) == (True, label not in ("Deal", "Table")), label
    assert "Table" not in buttons(casino.answer(await casino.ann.user.slash("help")))


async def test_only_the_first_round_says_how_to_play(casino):
    first = await casino.deal("T 6 6 K 2")
    assert "Hint says which is best" in words(first)
    casino.stack("T 6 6 K")
    assert "Hint says" not in words(await casino.press(casino.ann, first, "Stand", "Deal again"))


async def test_the_first_chip_replaces_the_suggested_bet(casino):
    picker = await casino.slash(casino.ann, "deal")
    assert "Your bet: 100" in words(await casino.press(casino.ann, picker, "100"))
    assert "Your bet: 200" in words(await casino.press(casino.ann, picker, "100"))


async def test_an_all_in_player_is_told_why_there_is_no_insurance(casino):
    await casino.deal("T T 8 9", "Stand", bet="500")
    assert "No insurance: it costs 250, and you had 0 left." in words(await casino.deal("T A 8 5", bet="all"))


async def test_a_round_s_rules_are_one_press_away(casino):
    message = await casino.deal("T 6 6", table="european")
    assert "European table" in private_words(await casino.press(casino.bob, message, "Rules"))
