"""A cache of the screens of /chart, in which a player who keeps changing rules pushes out only their own."""

from collections.abc import Callable
from functools import cache

from cachetools import FIFOCache

from blackjack.rules import TABLES, Rules
from bot.language import Language
from bot.ui.components import Screen

PLAYERS_KEPT = 64
_PRESETS = {rules.with_soft_17(hits) for rules in TABLES.values() for hits in (False, True)}


class ChartCache:
    """Caches a screen for each preset and language, and one custom screen for each recent player. Not thread-safe."""

    def __init__(self, make: Callable[[Language, Rules], Screen]) -> None:
        self._make, self._make_preset = make, cache(make)
        self._by_player = FIFOCache[int, tuple[tuple[Language, Rules], Screen]](PLAYERS_KEPT)

    def get(self, player_id: int, language: Language, rules: Rules) -> Screen:
        if rules in _PRESETS:
            return self._make_preset(language, rules)
        key = (language, rules)
        screen = dict(self._by_player.values()).get(key) or self._make(*key)  # players with the same rules share one
        self._by_player[player_id] = (key, screen)
        return screen
