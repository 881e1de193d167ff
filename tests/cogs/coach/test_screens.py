"""The wordiest chart fits Discord's limits, in every language."""

from functools import cache

import pytest

from blackjack.rules import CASINO
from blackjack.solver.strategy import chart
from cogs.coach.screens import chart as coach_chart
from tests.bot.ui.widest import ODD_RULES
from tests.support import assert_within_limits

solved = cache(chart)


@pytest.mark.parametrize("rules", [CASINO, ODD_RULES], ids=["casino", "odd"])
def test_the_wordiest_chart_fits(say, rules, monkeypatch):
    monkeypatch.setattr(coach_chart, "chart", solved)
    monkeypatch.setattr(coach_chart, "wordless_chart_png", lambda _: b"")
    assert_within_limits(coach_chart.chart_screen(say, rules).components)
