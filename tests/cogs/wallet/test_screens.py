"""The fullest page of /history fits Discord's limits, in every language."""

from blackjack.payout import settle
from cogs.wallet.screens import history_screen
from cogs.wallet.service import History, PastRound
from tests.bot.ui.widest import EMOJIS, RULES, wide
from tests.support import assert_within_limits


def test_a_page_of_the_widest_rounds_fits(say):
    view = wide(1, "A " * 20, True)
    past = [
        PastRound(
            2**62 + n, RULES, True, 2**31, view.dealer, settle(view.seats[0], view.dealer, RULES.blackjack_pays), 9
        )
        for n in range(5)
    ]
    assert_within_limits(history_screen(say, History(1, 2, past), EMOJIS).components)
