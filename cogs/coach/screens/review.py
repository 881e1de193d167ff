"""The review of a finished round, one decision to a page."""

from blackjack.rules import Move
from blackjack.training.grading import Grade, Graded
from bot.language import Language
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.advice import GRADE_SYMBOLS, margin, position_line, reason, total_held
from bot.ui.hands import Faces, move_name
from cogs.coach.buttons import CoachButton
from cogs.coach.screens.hints import GRADE_WORDS, move_values
from cogs.coach.service import Review
from cogs.fairness.buttons import FairnessButton
from db.columns import Played


def review_screen(say: Language, review: Review, index: int, faces: Faces) -> ui.Screen:
    check = ui.button(say.label("Check shuffle"), FairnessButton.VERIFY.id(review.round_id))
    if not review.graded:
        return ui.notice(say("You had no decision to make in round {round_id}.", round_id=review.round_id), check)
    index = min(index, len(review.graded) - 1)
    graded, count = review.graded[index], len(review.graded)
    move_and_grade = hands.captioned(say, move_name(say, graded.move), say(GRADE_WORDS[graded.grade]))
    back = CoachButton.REVIEW_PAGE.id(review.round_id, max(index - 1, 0), "back")
    on = CoachButton.REVIEW_PAGE.id(review.round_id, index + 1, "on")
    paging = (
        ui.button(say.label("Previous"), back, enabled=index > 0),
        ui.button(say.label("Next"), on, enabled=index + 1 < count),
    )
    return ui.screen(
        ui.text(*_round_verdict(say, review)),
        ui.divider(),
        ui.text(
            say(
                "-# Round {round_id} · decision {number} of {total}",
                round_id=review.round_id,
                number=index + 1,
                total=count,
            ),
            f"**{GRADE_SYMBOLS[graded.grade]} {move_and_grade}**",
            position_line(say, graded.decision, faces),
            _verdict(say, graded, review.played[index]),
        ),
        ui.text(reason(say, graded.decision, graded.move)),
        move_values(say, graded.decision, graded.move),
        ui.row(*paging if count > 1 else (), check),
        colour=ui.Colour.COACH,
    )


def _round_verdict(say: Language, review: Review) -> tuple[str, str]:
    """Return a heading and a summary of the round. Only a loss with no error in it is put down to luck."""
    symbols = "".join(GRADE_SYMBOLS[each.grade] for each in review.graded)
    errors = [each for each in review.graded if each.grade is not Grade.BEST]
    net, amount = review.net, say.chips(abs(review.net))
    if not errors:
        if review.graded[-1].move is Move.SURRENDER and net < 0:
            words = say("You lost {amount}, and half the bet was the cheapest way out.", amount=amount)
        elif net < 0:
            words = say(
                "Every move was the right play, and it lost {amount} anyway: that was luck, not you.", amount=amount
            )
        elif net:
            words = say("Every move was the right play, and you won {amount}.", amount=amount)
        else:
            words = say("Every move was the right play, and you broke even.")
        return ui.sentences(say("### Well played"), symbols), words
    worst = max(errors, key=lambda each: each.cost)
    number, move, total = review.graded.index(worst) + 1, move_name(say, worst.move), total_held(say, worst.decision)
    cost = margin(say, sum(each.cost for each in errors))
    if len(errors) == 1:
        words = say(
            "Decision {number}, {move} on {total}, gave up {cost} chips on average.",
            number=number,
            move=move,
            total=total,
            cost=cost,
        )
    else:
        words = say(
            "Together, your errors gave up {cost} chips on average. Decision {number}, {move} on {total}, cost the "
            "most.",
            cost=cost,
            number=number,
            move=move,
            total=total,
        )
    heading = say.plural("### {count} move to improve", "### {count} moves to improve", len(errors))
    ending = (
        say("You won {amount}.", amount=amount)
        if net > 0
        else say("You lost {amount}.", amount=amount)
        if net
        else say("You broke even.")
    )
    return ui.sentences(heading, symbols), ui.sentences(ending, words)


def _verdict(say: Language, graded: Graded, played: Played) -> str:
    wrong = graded.grade is not Grade.BEST
    best, cost = move_name(say, graded.decision.odds.best), margin(say, graded.cost)
    if wrong:
        verdict = say("{best} was better, by {cost} chips.", best=best, cost=cost)
    elif graded.move is graded.decision.odds.best:
        verdict = say("The right play.")
    else:
        # Translators: {move} and {best} are buttons' labels.
        verdict = say("{move} is as good as {best} here.", move=move_name(say, graded.move), best=best)
    return ui.sentences(
        verdict,
        say("The wrong play won this time, but it costs you in the long run.") if wrong and graded.won > 0 else None,
        say("You had a hint.") if played.hinted else None,
        say("The clock made this move for you.") if played.timed_out and not played.removed else None,
        say("This move was made for you, as you were removed from the table.") if played.removed else None,
    )
