"""Skill: a score from 0 to 100 for a player's latest unhinted decisions, where perfect play is 100."""

from collections.abc import Sequence

from blackjack.training.grading import Grade, grade_of

PERFECT = 100.0
_POINTS_FOR_A_BET = 1_000  # so a blunder on every move scores 0
_LEAST_LOSS = 0.0001


def average_loss(losses: Sequence[float]) -> float:
    """Return the share of the bet that these decisions gave up, as rankings store it. Equal scores store the same."""
    if grade_of(max(losses)) is Grade.BEST:  # such a move can still give up a trifle
        return 0.0
    return min(max(round(sum(losses) / len(losses), 4), _LEAST_LOSS), PERFECT / _POINTS_FOR_A_BET)


def score(loss: float) -> float:
    """Turn an `average_loss` into a score with one decimal. Only faultless play has 100."""
    return max(round(PERFECT - _POINTS_FOR_A_BET * loss, 1), 0.0)


def score_of(losses: Sequence[float]) -> float | None:
    """Score these decisions, however few. Return None if there are none."""
    return score(average_loss(losses)) if losses else None
