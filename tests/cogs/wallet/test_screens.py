"""The fullest page of /history fits Discord's limits, in every language."""

from dataclasses import replace

from blackjack.round import Wager
from blackjack.rules import Move
from cogs.wallet.screens import history_screen
from cogs.wallet.service import History
from db.columns import Played, dump_outcome
from db.rounds import StoredRound, StoredSeat
from tests.bot.ui.widest import EMOJIS, RULES, wide
from tests.support import assert_within_limits


def test_a_page_of_the_widest_rounds_fits(say):
    view = wide(1, "A " * 20, True)
    seat = StoredSeat(1, Wager(100), (Played(Move.HIT),) * 9, outcome_text=dump_outcome(view.outcome(view.seats[0])))
    shared = StoredRound(RULES, b"", "", [seat], None, table_id=1, dealt_at=2**31, dealer=view.dealer)
    past = [(replace(shared, id=2**62 + n), seat) for n in range(5)]
    assert_within_limits(history_screen(say, History(1, 2, past), EMOJIS).components)
