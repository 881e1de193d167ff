"""The cache of /chart's screens."""

from dataclasses import replace

from blackjack.rules import CLASSIC
from bot.language import ENGLISH
from cogs.coach.chart_cache import PLAYERS_KEPT, ChartCache


def test_a_player_who_flips_rules_pushes_out_nobody_elses_chart():
    made = []
    charts = ChartCache(lambda language, rules: made.append(rules) or object())
    theirs, flips = replace(CLASSIC, decks=2), [replace(CLASSIC, max_bet=100 * n) for n in range(100, 300)]
    for player_id, rules in [(1, CLASSIC), (1, theirs), *[(2, each) for each in flips], (3, CLASSIC), (3, theirs)]:
        charts.get(player_id, ENGLISH, rules)
    assert made == [CLASSIC, theirs, *flips]
    for player_id, rules in enumerate(flips[:PLAYERS_KEPT], 10):
        charts.get(player_id, ENGLISH, rules)
    charts.get(1, ENGLISH, theirs)
    assert made[-1] == theirs
