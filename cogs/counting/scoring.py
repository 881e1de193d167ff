"""What a step's score keeps, and when it is good enough to move on."""

from db.counting import Score

ANSWERS_KEPT = 20
RIGHT_TO_PASS = 18  # of those kept


def after_answer(score: Score, passed: bool) -> Score:
    return Score(score.answered + 1, score.correct + passed, f"{score.latest}{passed:d}"[-ANSWERS_KEPT:])


def has_passed(score: Score) -> bool:
    return score.latest_correct >= RIGHT_TO_PASS


def adds_up(score: Score) -> bool:
    """Say whether some series of answers could have led to this score."""
    answered, correct, latest = score
    return len(latest) == min(answered, ANSWERS_KEPT) and latest.count("1") <= correct <= answered - latest.count("0")
