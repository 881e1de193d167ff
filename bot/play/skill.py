"""Skill: a score from 0 to 100 for a player's latest unhinted decisions, where perfect play is 100."""

from collections.abc import Sequence

from blackjack.training.grading import Grade, grade_of

PERFECT = 100.0
_POINTS_FOR_A_BET = 1_000  # so a blunder on every move scores 0


def is_faultless(losses: Sequence[float]) -> bool:
    return bool(losses) and grade_of(max(losses)) is Grade.BEST


def score(average_loss: float, *, faultless: bool) -> float:
    """Turn the share of the bet that a decision gives up into a score with one decimal. Only faultless play has 100."""
    if faultless:  # a move that is graded best can still give up a trifle
        return PERFECT
    points = PERFECT - _POINTS_FOR_A_BET * round(average_loss, 4)  # as the ranking stores it
    return round(min(max(points, 0.0), PERFECT - 0.1), 1)


def score_of(losses: Sequence[float]) -> float | None:
    """Score these decisions, however few. Return None if there are none."""
    return score(sum(losses) / len(losses), faultless=is_faultless(losses)) if losses else None
