"""The reports of the coach's console commands. Those with no data of their own return it for --json too."""

from collections.abc import Sequence

from blackjack.cards import RANKS, card_text
from blackjack.counting.indices import Play
from blackjack.record import Json
from blackjack.rules import HOUSE_RULES
from blackjack.simulation.result import AtCount, Simulation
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


def simulation_report(result: Simulation) -> str:
    unit, hourly, bankroll, risk = result.unit, result.rounds_per_hour, result.bankroll, result.risk
    edge, margin, lines = result.edge_percent, result.margin_percent, []
    measured = f"Measured edge: {edge:z.4f}% (95% confidence interval {edge - margin:z.4f}% to {edge + margin:z.4f}%)"
    if result.penetration or result.others:
        dealt = f"{result.penetration:.0%} of each shoe is dealt" if result.penetration else "A new shuffle every round"
        lines.append(f"{dealt}. Other seats: {result.others}.")
    if len(result.true_counts) > 1:
        lines += _count_table(result.true_counts)
    if not result.average_units:
        return "\n".join([*lines, "Every round was sat out: no count that came up had a bet, or was worth one."])
    if result.average_units != 1:
        measured += f", on an average bet of {result.average_units:.2f}"
    row = "{:<22}{:>14}{:>26}".format
    lines += [
        measured,
        f"Computed edge: {result.computed_edge_percent:.4f}%, with the best play and a new shuffle every round",
        "A negative edge favours the player.",
        "",
        row(f"With a unit of {unit:,.15g}", "100 rounds", f"An hour of {hourly:,g} rounds"),
        row("Win", f"{result.win_per_100:+,.2f}", f"{result.win_per_hour:+,.2f}"),
        row("Standard deviation", f"{result.deviation_per_100:,.2f}", f"{result.deviation_per_hour:,.2f}"),
        f"The win in 100 rounds is within {result.win_margin_per_100:,.2f} of that, with 95% confidence.",
        "",
    ]
    if abs(result.win_per_100) < result.win_margin_per_100:
        lines.append("This run cannot tell whether these bets win, so the rest is rough. Give it more --rounds.")
    if result.win_per_100 > 0:
        lines += [
            f"N0: {result.n0:,.0f} rounds, or {result.n0 / hourly:,.0f} hours",
            f"SCORE: {result.score:,.1f}",
            f"Bankroll for a {100 * risk:g}% risk of ruin: {result.bankroll_for_risk:,.0f}",
        ]
    else:
        lines.append("These bets do not win, so no bankroll is enough.")
    if result.risk_of_ruin is not None:
        lines.append(f"Risk of ruin with a bankroll of {bankroll:,.15g}: {result.risk_of_ruin:.2%}")
    if len(result.best_bets) > 1:
        steps = ", ".join(f"{count}:{units}" for count, units in result.best_bets.items())
        lines.append(f'Best bets for the spread: "{steps}", with a SCORE of {result.best_score:,.1f}')
    return "\n".join(lines)


def _count_table(counts: Sequence[AtCount]) -> list[str]:
    row = "{:<12}{:>5}{:>14}{:>12}{:>14}".format
    lines = [row("True count", "Bet", "Rounds", "House edge", "95% within")]
    for at in counts:
        label = _signed(at.true_count) + (" or less" if at is counts[0] else " or more" if at is counts[-1] else "")
        edge = f"{at.edge_percent:z.2f}%", f"{at.margin_percent:.2f}"
        lines.append(row(label, f"{at.units:g}", f"{at.rounds:,}", *edge))
    return lines


def _signed(count: int) -> str:
    return f"{count:+}" if count else "0"
