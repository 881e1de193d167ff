"""The reports of the coach's console commands. Each is returned both as data for --json and as text."""

from blackjack.cards import RANKS, card_text
from blackjack.counting.hi_lo import units_for
from blackjack.counting.indices import Play
from blackjack.record import Json
from blackjack.rules import HOUSE_RULES
from blackjack.simulation.counted_bets import WIDEST_COUNT, CountMeasured
from blackjack.simulation.flat_bets import Measured
from blackjack.training.grading import Decision
from bot.language import ENGLISH
from bot.ui.advice import reason, total_held
from bot.ui.console import cards_text
from cogs.coach.screens.hints import values_note


def advice_report(decision: Decision, *, from_shoe: bool) -> tuple[Json, str]:
    odds, play, total = decision.odds, decision.index_play, total_held(ENGLISH, decision)
    held = f"{cards_text(decision.cards)} ({total})" if decision.cards else total
    lines = [
        f"Hand: {held} against {card_text(decision.upcard)}",
        f"Best move: {odds.best}{', by the index' if play else ''}",
        reason(ENGLISH, decision),
        "Expected value per unit bet:",
        *[f"  {move:<10}{value:+.6f}" for move, value in sorted(odds.ev.items(), key=lambda item: -item[1])],
        values_note(ENGLISH, decision),
    ]
    rules = {rule.field: rule.of(decision.position.rules) for rule in HOUSE_RULES}
    if from_shoe:  # which takes the place of the decks
        del rules["decks"]
    read = {"hand": decision.cards, "total": total, "upcard": decision.upcard, "rules": rules}
    count = {"true_count": decision.true_count, "by_index": play.index if play else None}
    return {"best": odds.best, "ev": dict(odds.ev), **read, **count}, "\n".join(filter(None, lines))


def indices_report(plays: tuple[Play, ...]) -> tuple[Json, str]:
    row, listed = "{:<11}{:<8}{:<11}{:>5}  {:<11}{:>6}".format, []
    lines = ["Hi-Lo indices, the most valuable first. Make the move at that true count or more."]
    lines.append(row("Hand", "Dealer", "Below", "Index", "Move", "Value"))
    for play in plays:
        hand, upcard = play.hand, RANKS[play.upcard - 1]
        listed.append({"hand": hand, "upcard": upcard, "below": play.below, "move": play.move, "index": play.index})
        lines.append(row(hand, upcard, play.below, _signed(play.index), play.move, f"{play.value:.3f}"))
    lines.append("Value: units won over the chart's move in 100 rounds, betting 1 to 8 by the count.")
    return {"plays": listed}, "\n".join(lines)


def flat_report(computed: float, measured: Measured) -> tuple[Json, str]:
    data = {**measured._asdict(), "computed_edge_percent": computed}
    return data, f"{_measured_edge(measured)}\nComputed edge: {computed:.4f}%"


def counted_report(measured: CountMeasured) -> tuple[Json, str]:
    row = "{:<12}{:>5}{:>12}{:>12}{:>14}".format
    lines = [row("True count", "Bet", "Rounds", "House edge", "95% within")]
    for count, (rounds, edge, margin) in measured.by_true_count.items():
        label = _signed(count) + {-WIDEST_COUNT: " or less", WIDEST_COUNT: " or more"}.get(count, "")
        lines.append(row(label, units_for(count), f"{rounds:,}", f"{edge:z.2f}%", f"{margin:.2f}"))
    lines.append(f"{_measured_edge(measured.overall)}, on an average bet of {measured.average_units:.2f}")
    counts = [{"true_count": count, **each._asdict()} for count, each in measured.by_true_count.items()]
    data = {**measured.overall._asdict(), "average_units": measured.average_units, "true_counts": counts}
    return data, "\n".join([*lines, "A negative edge favours the player."])


def _measured_edge(measured: Measured) -> str:
    edge, margin = measured.edge_percent, measured.margin_percent
    return f"Measured edge: {edge:z.4f}% (95% confidence interval {edge - margin:z.4f}% to {edge + margin:z.4f}%)"


def _signed(count: int) -> str:
    return f"{count:+}" if count else "0"
