"""The wordiest rules fit Discord's limits, in every language."""

import pytest

from blackjack.rules import CASINO
from cogs.guide.screens.customise import RulesDraft, customise_screen
from cogs.guide.screens.rules import rules_screen
from tests.bot.ui.widest import EMOJIS, ODD_RULES
from tests.support import assert_within_limits


@pytest.mark.parametrize("rules", [CASINO, ODD_RULES], ids=["casino", "odd"])
def test_the_wordiest_rules_fit(say, rules):
    assert_within_limits(rules_screen(say, rules, EMOJIS).components)
    assert_within_limits(customise_screen(say, RulesDraft(rules, -1.234, 1.234, ranked=False, manager=True)).components)
