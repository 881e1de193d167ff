"""Rules of thumb that explain the solver's move, or that say why a hand is an exception."""

from collections.abc import Container
from typing import NamedTuple

from blackjack.cards import ACE, TEN, total_of_points
from blackjack.rules import Move
from blackjack.solver.odds import Odds
from blackjack.solver.position import Position
from blackjack.training.grading import NEAR_EQUAL, Grade, Kind, grade_of, loss_of
from bot.language import Language, phrase
from bot.ui import hands
from bot.ui.components import sentences

DOING = {
    # Translators, for each: A move as a noun, for {doing} in sentences.
    Move.HIT: phrase("hitting"),
    Move.STAND: phrase("standing"),
    Move.DOUBLE: phrase("doubling"),
    Move.SPLIT: phrase("splitting"),
    Move.SURRENDER: phrase("surrendering"),
}


class Tip(NamedTuple):
    values: Container[int]  # totals, or one card of a pair
    upcards: Container[int]
    advice: str  # it may name the {total} and the {upcard}
    why: str
    needs: str | None = None  # a house rule that must be on
    cards: int = 2  # the fewest in the hand
    answers: Move | None = None  # the only wrong move that it suits, if it does not suit them all


def _span(first: int, last: int) -> range:
    return range(first, last + 1)


_ANY, _WEAK, _STRONG = _span(ACE, TEN), _span(2, 6), (*_span(7, TEN), ACE)
_NEAR_DOUBLES = _span(9, 11)  # nobody would stand on these, so the question is why not to double
# Translators, for each: The reason for a rule of thumb, after a colon.
_HALF = phrase("it loses so often that half the bet is worth saving")
_TWO_BETS = phrase("the dealer starts badly, and two new hands do better than this one")
_AHEAD = phrase("you are likely to end ahead, so get more chips out")
_FREE = phrase("one card cannot bust you, and the dealer starts badly")
_DEALER_MAKES_IT = phrase("the dealer usually reaches 17 or more")
_MAY_NEED_MORE = phrase("a card can only help, and you may need more than one")
# Translators: A rule of thumb, like those that follow.
_HIT_TOTAL = phrase("hit {total} against {upcard}")

# By move and kind of hand. The usual play is the first that fits the hand and is allowed.
_TIPS = {
    # Translators, for each: A rule of thumb, or the reason that follows it, in lower case with no full stop. A rule
    # is shown as "Rule: reason." and is also quoted in "The usual rule is to …", so an infinitive may suit best.
    (Move.SPLIT, Kind.PAIR): [
        Tip((ACE,), _ANY, phrase("split aces"), phrase("each makes a fine start, and together they are only 12")),
        Tip((8,), _ANY, phrase("split eights"), phrase("16 is the worst hand, and 8 is a fair start")),
        Tip((9,), (*_WEAK, 8, 9), phrase("split nines against {upcard}"), phrase("two 9s do better than one 18")),
        Tip((2, 3, 7), (7,), phrase("split this pair against a 7"), phrase("the dealer often stops at 17")),
        Tip((7,), _WEAK, phrase("split sevens against a weak card"), _TWO_BETS),
        Tip((6,), _span(3, 6), phrase("split sixes against {upcard}"), _TWO_BETS),
        Tip((2, 3), _span(4, 6), phrase("split twos and threes against {upcard}"), _TWO_BETS),
        Tip((2, 3, 6), (2, 3), phrase("split this pair against {upcard}"), _TWO_BETS, "double_after_split"),
        Tip((4,), (5, 6), phrase("split fours against {upcard}"), _TWO_BETS, "double_after_split"),
    ],
    (Move.STAND, Kind.PAIR): [
        Tip((TEN,), _ANY, phrase("keep a pair of tens"), phrase("20 wins too often to break up"), answers=Move.SPLIT),
    ],
    (Move.SURRENDER, Kind.HARD): [
        Tip((16,), (9, TEN, ACE), phrase("surrender 16 against {upcard}"), _HALF),
        Tip((15,), (TEN,), phrase("surrender 15 against a 10"), _HALF),
        Tip((15, 17), (ACE,), phrase("surrender {total} against an ace"), _HALF, "hit_soft_17"),
    ],
    (Move.DOUBLE, Kind.HARD): [
        Tip((11,), _span(2, TEN), phrase("double 11 against {upcard}"), _AHEAD),
        Tip((11,), (ACE,), phrase("double 11 against an ace"), _AHEAD, "hit_soft_17"),
        Tip((10,), _span(2, 9), phrase("double 10 when the dealer shows less"), _AHEAD),
        Tip((9,), _span(3, 6), phrase("double 9 against 3 to 6"), _FREE),
    ],
    (Move.DOUBLE, Kind.SOFT): [
        Tip(_span(13, 18), (5, 6), phrase("double {total} against {upcard}"), _FREE),
        Tip(_span(15, 18), (4,), phrase("double {total} against {upcard}"), _FREE),
        Tip((17, 18), (3,), phrase("double {total} against {upcard}"), _FREE),
        Tip((18,), (2,), phrase("double {total} against {upcard}"), _FREE, "hit_soft_17"),
        Tip((19,), (6,), phrase("double {total} against {upcard}"), _FREE, "hit_soft_17"),
    ],
    (Move.STAND, Kind.HARD): [
        Tip(_span(17, 21), _ANY, phrase("stand on hard 17 or more"), phrase("most cards would bust you")),
        Tip(_span(13, 16), _WEAK, phrase("stand on 13 to 16 against 2 to 6"), phrase("let the dealer risk the bust")),
        Tip((12,), _span(4, 6), phrase("stand on 12 against 4 to 6"), phrase("let the dealer risk the bust")),
        Tip(
            (16,),
            (TEN,),
            phrase("stand on 16 of three cards or more against a 10"),
            phrase("you already hold some of the small cards that a hit would need"),
            cards=3,
        ),
    ],
    (Move.HIT, Kind.HARD): [
        Tip((12,), (2, 3), phrase("hit 12 against a 2 or 3"), phrase("only a ten-value card busts you")),
        Tip(_span(12, 16), _STRONG, phrase("hit 12 to 16 against 7 or more"), _DEALER_MAKES_IT),
        Tip(_span(4, 11), _ANY, _HIT_TOTAL, _MAY_NEED_MORE),
    ],
    (Move.STAND, Kind.SOFT): [
        Tip(_span(19, 21), _ANY, phrase("stand on {total}"), phrase("a card is more likely to spoil it than help")),
        Tip((18,), _span(2, 8), phrase("keep soft 18 against {upcard}"), phrase("it is good enough as it is")),
    ],
    (Move.HIT, Kind.SOFT): [
        Tip((18,), _STRONG, phrase("hit soft 18 against 9, 10 or an ace"), phrase("18 is behind, so try for more")),
        Tip(_span(12, 17), _ANY, phrase("draw to soft 17 or less"), phrase("it is too weak to keep, and cannot bust")),
    ],
}


def is_as_good(odds: Odds, move: Move) -> bool:
    """Tell whether a move is graded best, so that no other may be called better."""
    return grade_of(loss_of(odds, move)) is Grade.BEST


def rule_of_thumb(say: Language, position: Position, odds: Odds, played: Move | None = None) -> str:
    """Explain the best move of any decision but insurance, or the move played if that is as good.

    A move that is clearly wrong is answered first, unless it followed the usual rule.
    """
    right = played if played and is_as_good(odds, played) else odds.best
    wrong = None if played is right else played
    fitting = (
        (move, tip)
        for (move, kind), tips in _TIPS.items()
        for tip in tips
        if _fits(move, kind, tip, position) and (tip.answers is None or wrong in (None, tip.answers))
    )
    usual, tip = next(fitting, (None, None))
    if usual is None or tip is None:  # a drill that leaves out the usual move
        return say("Of the moves open to you, {doing} does best.", doing=say(DOING[right]))
    rule = _explain(say, position, odds, right, usual, tip)
    if wrong and wrong is not usual and loss_of(odds, wrong) > NEAR_EQUAL:
        return sentences(_why_not(say, position, odds, wrong), rule)
    tempting = Move.DOUBLE in position.moves and total_of_points(position.hand).points in _NEAR_DOUBLES
    if tempting and not wrong and right is usual is Move.HIT and not is_as_good(odds, Move.DOUBLE):
        return sentences(rule, _why_not(say, position, odds, Move.DOUBLE))
    return rule


def _why_not(say: Language, position: Position, odds: Odds, move: Move) -> str | None:
    """Say what is wrong with a move, where the rule for the best one would not."""
    if move is Move.DOUBLE and odds.ev[move] > 0:
        return say("Doubling wins on average too, but less than {doing} does.", doing=say(DOING[odds.best]))
    if move is Move.DOUBLE:
        return say("Doubling stakes twice the bet on exactly one more card, and here that loses on average.")
    if move is Move.SPLIT:
        return say("Split only when two new hands do better than the one you hold.")
    if move is Move.SURRENDER:
        return say("Surrender only when playing on would lose more than half the bet on average.")
    if move is Move.STAND and total_of_points(position.hand).points <= 11:
        return say("Never stand on 11 or less.")
    return None


def _upcard(say: Language, value: int) -> str:
    # Translators, for each: The dealer's card, as {upcard}. It always follows "against", so inflect it for that.
    return {ACE: say("an ace"), 8: say("an 8")}.get(value) or say("a {rank}", rank=value)


def _explain(say: Language, position: Position, odds: Odds, right: Move, usual: Move, tip: Tip) -> str:
    """Return the rule of thumb with its reason, or say that the right move is an exception to it."""
    total, upcard = hands.points(say, total_of_points(position.hand)), _upcard(say, position.upcard)
    rule, doing = say(tip.advice, total=total, upcard=upcard), say(DOING[right])
    if usual is right:
        # Translators: A rule of thumb from above, and its reason.
        return say("{rule}: {reason}.", rule=say.capital(rule), reason=say(tip.why))
    if usual is Move.HIT and right is not Move.STAND:
        rule = say(_HIT_TOTAL, total=total, upcard=upcard)
    if is_as_good(odds, usual):
        return say(
            "The usual rule is to {rule}, but with these cards and rules {doing} is just as good.",
            rule=rule,
            doing=doing,
        )
    raises = (Move.DOUBLE, Move.SPLIT)
    if not position.rules.hole_card and position.upcard in (ACE, TEN) and usual in raises and right not in raises:
        return say(
            "The usual rule is to {rule}, but with no hole card a dealer blackjack would take the extra bet too, so "
            "{doing} does better.",
            rule=rule,
            doing=doing,
        )
    if position.waiting:
        return say(
            "The usual rule is to {rule}, but with these cards, chips and rules {doing} does better.",
            rule=rule,
            doing=doing,
        )
    return say(
        "The usual rule is to {rule}, but with these cards and rules {doing} does better.", rule=rule, doing=doing
    )


def _fits(move: Move, kind: Kind, tip: Tip, position: Position) -> bool:
    if move not in position.moves or position.upcard not in tip.upcards or len(position.hand) < tip.cards:
        return False
    if tip.needs and not getattr(position.rules, tip.needs):
        return False
    if kind is Kind.PAIR:
        return Move.SPLIT in position.moves and position.hand[0] in tip.values
    points, soft = total_of_points(position.hand)
    return soft == (kind is Kind.SOFT) and points in tip.values
