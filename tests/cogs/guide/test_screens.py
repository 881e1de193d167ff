"""The wordiest rules fit Discord's limits, in every language."""

from dataclasses import replace

import pytest

from blackjack.rules import CASINO, CLASSIC
from cogs.guide.screens.customise import RulesDraft, customise_screen
from cogs.guide.screens.rules import rules_screen
from cogs.guide.service import Owner
from tests.bot.ui.widest import EMOJIS, ODD_RULES
from tests.support import assert_within_limits


@pytest.mark.parametrize("rules", [CASINO, ODD_RULES], ids=["casino", "odd"])
def test_the_wordiest_rules_fit(say, rules):
    assert_within_limits(rules_screen(say, rules, EMOJIS).components)
    saved = dict.fromkeys(Owner, replace(ODD_RULES, decks=5))
    draft = RulesDraft(rules, -1.234, 1.234, False, True, saved, Owner.SERVER, CLASSIC, made_default=True)
    assert_within_limits(customise_screen(say, draft).components)
