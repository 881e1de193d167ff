"""Rounds and advice as text for a terminal."""

from blackjack.cards import RANKS, card_text
from blackjack.counting.hi_lo import units_for
from blackjack.counting.indices import Play
from blackjack.simulation.counted_bets import WIDEST_COUNT, CountMeasured
from blackjack.simulation.flat_bets import Measured
from blackjack.training.grading import Decision
from bot.language import ENGLISH
from bot.ui.advice import reason, total_held
from bot.ui.console import cards_text
from cogs.coach.screens.hints import values_note


def advice_text(decision: Decision) -> str:
    values = sorted(decision.odds.ev.items(), key=lambda item: -item[1])
    total = total_held(ENGLISH, decision)
    held = f"{cards_text(decision.cards)} ({total})" if decision.cards else total
    note = values_note(ENGLISH, decision)
    return "\n".join(
        [
            f"Hand: {held} against {card_text(decision.upcard)}",
            f"Best move: {decision.odds.best}{', by the index' if decision.index_play else ''}",
            reason(ENGLISH, decision),
            "Expected value per unit bet:",
            *[f"  {move:<10}{value:+.6f}" for move, value in values],
            *([note] if note else []),
        ]
    )


def indices_text(plays: tuple[Play, ...]) -> str:
    row = "{:<11}{:<8}{:<11}{:>5}  {:<11}{:>6}".format
    lines = ["Hi-Lo indices, the most valuable first. Make the move at that true count or more."]
    lines.append(row("Hand", "Dealer", "Below", "Index", "Move", "Value"))
    for play in plays:
        lines.append(
            row(play.hand, RANKS[play.upcard - 1], play.below, _signed(play.index), play.move, f"{play.value:.3f}")
        )
    return "\n".join([*lines, "Value: units won over the chart's move in 100 rounds, betting 1 to 8 by the count."])


def interval_text(measured: Measured) -> str:
    edge, margin = measured.edge_percent, measured.margin_percent
    return f"{edge:z.4f}% (95% confidence interval {edge - margin:z.4f}% to {edge + margin:z.4f}%)"


def count_text(measured: CountMeasured) -> str:
    row = "{:<12}{:>5}{:>12}{:>12}{:>14}".format
    lines = [row("True count", "Bet", "Rounds", "House edge", "95% within")]
    for count, (rounds, edge, margin) in measured.by_true_count.items():
        label = _signed(count) + {-WIDEST_COUNT: " or less", WIDEST_COUNT: " or more"}.get(count, "")
        lines.append(row(label, units_for(count), f"{rounds:,}", f"{edge:z.2f}%", f"{margin:.2f}"))
    lines.append(f"Measured edge: {interval_text(measured.overall)}, on an average bet of {measured.average_units:.2f}")
    return "\n".join([*lines, "A negative edge favours the player."])


def _signed(count: int) -> str:
    return f"{count:+}" if count else "0"
