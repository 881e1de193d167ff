"""Blackjack with an exact coach, and no database or Discord. docs/library.md shows it in use.

The functions here take and give chips. The submodules count in tenths of a chip.
"""

from blackjack.game import Game, Shoe
from blackjack.library import Advice, advise, chart, deal, edge, play, replay
from blackjack.round import IllegalMove
from blackjack.rules import Move, Rules
from blackjack.simulation.arguments import Turn
from blackjack.simulation.library import simulate
from blackjack.simulation.result import Simulation

__all__ = [
    "Advice",
    "Game",
    "IllegalMove",
    "Move",
    "Rules",
    "Shoe",
    "Simulation",
    "Turn",
    "advise",
    "chart",
    "deal",
    "edge",
    "play",
    "replay",
    "simulate",
]
