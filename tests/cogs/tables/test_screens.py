"""The fullest table fits Discord's limits, in every language."""

import json

import pytest

from blackjack.round import Wager
from blackjack.rules import HIGHEST_LIMIT, Move
from bot.ui.hands import hand_total
from cogs.tables.screens.table import table_screen
from cogs.tables.service.playing import SharedRound, TableState
from db.badges import NONE, Badge
from db.columns import Played
from db.rounds import StoredSeat
from db.servers import Server
from db.tables import Bet, Table, TableNotice
from tests.bot.ui.widest import BIG_ID, EMOJIS, RICH, RULES, wide
from tests.support import assert_within_limits

# More than any one round can earn.
MOST_AT_ONCE = Badge(sum(list(Badge)[:16])) | Badge.BEST_100


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("hand", ["T T", "2 2 2 2 2 2 2 T"])  # the second takes more low cards than the shoe holds
def test_seven_seats_of_four_hands_fit_one_message(say, hand, finished):
    timed_out = StoredSeat(BIG_ID, Wager(HIGHEST_LIMIT, RICH), (Played(Move.STAND, timed_out=True),))
    timed_out.badges = MOST_AT_ONCE if finished else NONE
    shared = SharedRound(2**62, wide(7, hand, finished), [timed_out] * 7, True)
    bets = [Bet(BIG_ID, HIGHEST_LIMIT, placed) for placed in [0] * 50 + [1] * 6]
    table = Table(
        **dict.fromkeys(("guild_id", "channel_id", "message_id", "opener_id"), BIG_ID),
        id=2**53,
        playing=not finished,
        first_bet_at=2e9,
        notice=TableNotice.CHANGED_WITH_BETS if finished else TableNotice.CHANGED,
        rules=RULES,
        seats=7,
        turn_seconds=120,
        deadline=2e9,
        next_round=10**6,
        next_seed=b"",
    )
    state = TableState(table, "f" * 64, bets, [BIG_ID] * 7, shared, Server())
    components = table_screen(say, state, EMOJIS).components
    assert_within_limits(components)
    total = hand_total(say, shared.view.seats[0].hands[0])
    assert json.dumps(components, ensure_ascii=False).count(f" **{total}**") >= 28
