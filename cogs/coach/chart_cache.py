"""Keeps what was drawn for a set of rules, where no player can push out more than their own."""

from collections.abc import Callable
from typing import Generic, TypeVar

from blackjack.rules import TABLES, Rules
from bot.language import Language

PLAYERS_KEPT = 64
_PRESETS = {rules.with_soft_17(hits) for rules in TABLES.values() for hits in (False, True)}

T = TypeVar("T")


class Shelf(Generic[T]):
    """Presets stay for good. Other rules take their asker's one place. For one thread."""

    def __init__(self, make: Callable[[Language, Rules], T]) -> None:
        self._make = make
        self._presets: dict[tuple[Language, Rules], T] = {}
        self._by_player: dict[int, tuple[tuple[Language, Rules], T]] = {}  # the longest unused first

    def get(self, player_id: int, language: Language, rules: Rules) -> T:
        key = (language, rules)
        if rules in _PRESETS:
            if key not in self._presets:
                self._presets[key] = self._make(*key)
            return self._presets[key]
        kept = next((kept for kept in self._by_player.values() if kept[0] == key), None) or (key, self._make(*key))
        self._by_player.pop(player_id, None)
        self._by_player[player_id] = kept
        if len(self._by_player) > PLAYERS_KEPT:
            del self._by_player[next(iter(self._by_player))]
        return kept[1]
