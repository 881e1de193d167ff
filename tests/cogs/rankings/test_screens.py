"""The fullest rankings fit Discord's limits, in every language."""

from cogs.rankings.screens import Change, leaderboard_screen, manage_screen
from cogs.rankings.service import Leaderboard, Page, RankedPlayers
from db.players import MAX_NAME
from db.standings import DAILY, NET, PLACES, SKILL, TITLES, WEEK, Ranking
from tests.bot.ui.widest import BIG_ID, standings
from tests.support import assert_within_limits


def test_full_rankings_fit(say):
    *top, own = standings(PLACES + 1)
    for boards in ((WEEK,), (NET, SKILL), (TITLES,)):
        full = Leaderboard(Page.ALL_TIME, BIG_ID, dict.fromkeys(boards, Ranking(top, own)), 2**31)
        assert_within_limits(leaderboard_screen(say, full, manager=True).components)
    rows = list(zip([WEEK, NET, SKILL, TITLES, DAILY] * PLACES, standings(5 * PLACES), strict=True))
    assert_within_limits(
        manage_screen(say, RankedPlayers(rows, rows, 99), change=Change(BIG_ID + 1, "*" * MAX_NAME, True)).components
    )
