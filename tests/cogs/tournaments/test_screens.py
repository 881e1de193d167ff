"""The fullest tournament fits Discord's limits, in every language."""

import pytest

from cogs.tournaments.screens.standings import result_screen, standings_screen
from cogs.tournaments.service.overviews import Overview
from db.badges import FOR_TITLES
from db.stacks import Holder, Stack, Tier
from db.standings import PLACES, Ranking
from db.titles import Title
from db.tournaments import Ending, Stage, Tournament
from tests.bot.ui.widest import ODD_RULES, RICH, standings
from tests.support import assert_within_limits


@pytest.mark.parametrize(("draw", "stage"), [(standings_screen, Stage.RUNNING), (result_screen, Stage.OVER)])
def test_a_full_tournament_fits(say, draw, stage):
    *top, own = [each._replace(figures=(Tier.UNFINISHED, RICH)) for each in standings(PLACES + 1, details=(50,))]
    ids = dict.fromkeys(("id", "guild_id", "channel_id", "opener_id", "request_id"), 2**53)
    tournament = Tournament(
        **ids, rules=ODD_RULES, hands=50, seconds=600, weekly=True, stage=stage, ending=Ending.EARLY, starts_at=2e9
    )
    holders = [Holder(each.name, Stack(each.player_id, decisions=99, loss=99), FOR_TITLES) for each in standings(500)]
    shown = Overview(tournament, 10**6, Ranking(top, own), dict.fromkeys(Title, holders))
    assert_within_limits(draw(say, shown).components)
