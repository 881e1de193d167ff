"""The strategy chart in words."""

import re
from dataclasses import replace

from blackjack.rules import CASINO, CLASSIC
from blackjack.solver.strategy import chart
from bot.language import ENGLISH
from bot.language.catalogue import language_of
from bot.ui.spoken_chart import spoken_chart
from cogs.coach.screens.chart import chart_screen
from tests.support import assert_within_limits


def test_the_chart_reads_aloud():
    lines = spoken_chart(ENGLISH, chart(CLASSIC))
    assert "Hard 17 or more: always stand." in lines
    assert "Soft 18: stand against 2, 7, 8; hit against 9 to ace; otherwise double (or stand)." in lines
    assert "Pair of aces: always split." in lines
    assert_within_limits(chart_screen(ENGLISH, replace(CASINO, decks=1, hit_soft_17=True)).components)


def test_the_spoken_chart_has_its_languages_punctuation():
    japanese, french = ("".join(spoken_chart(language_of(code), chart(CLASSIC))) for code in ("ja", "fr"))
    assert not {*":;."} & {*japanese}
    assert re.findall(r"\S[:;]", french) == []
