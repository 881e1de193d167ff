"""What a step's score keeps, and when it is good enough for harder questions or the next step."""

from db.counting import Score

ANSWERS_KEPT = 20
RIGHT_TO_PASS = 18  # of those kept
RIGHT_TO_TYPE = 10  # from so many, an answer is typed and not picked


def after_answer(score: Score, right: bool) -> Score:
    latest = f"{score.latest}{right:d}"[-ANSWERS_KEPT:]
    passed = has_passed(score) or latest.count("1") >= RIGHT_TO_PASS
    return Score(score.answered + 1, score.correct + right, latest, int(passed), score.best_ms)


def after_count_down(score: Score, taken_ms: int) -> Score:
    """Keep the time of a right count if it is the best. Any such time passes the step."""
    return score._replace(passed=1, best_ms=min(taken_ms, score.best_ms or taken_ms)) if taken_ms > 0 else score


def has_passed(score: Score) -> bool:
    # Rows from before `passed` was stored have only their latest answers to show it.
    return bool(score.passed) or score.latest_correct >= RIGHT_TO_PASS


def types_answers(score: Score) -> bool:
    return score.latest_correct >= RIGHT_TO_TYPE


def adds_up(score: Score) -> bool:
    """Say whether some series of answers could have led to this score."""
    answered, correct, latest, passed, best_ms = score
    if best_ms < 0 or correct < (1 if best_ms else passed * RIGHT_TO_PASS):
        return False
    return len(latest) == min(answered, ANSWERS_KEPT) and latest.count("1") <= correct <= answered - latest.count("0")
