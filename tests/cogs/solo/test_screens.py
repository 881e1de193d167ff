"""The widest solo round fits Discord's limits, in every language."""

import pytest

from cogs.solo.screens.round import round_screen
from cogs.solo.service import STALE, SoloRound
from tests.bot.ui.widest import BIG_ID, EMOJIS, RICH, wide
from tests.support import assert_within_limits


@pytest.mark.parametrize("finished", [False, True])
def test_the_widest_solo_round_keeps_its_emojis(say, finished):
    view = wide(1, "A " * 12, finished)  # four such hands take more aces than eight decks hold
    components = round_screen(say, SoloRound(2**62, BIG_ID, view, RICH, True, False, STALE), EMOJIS).components
    assert_within_limits(components)
    assert str(components).count(EMOJIS["As"]) >= 48
