"""Rules of thumb that explain the solver's move, or that say why a hand is an exception."""

from collections.abc import Container
from typing import NamedTuple

from blackjack.cards import ACE, TEN, total_of_points
from blackjack.rules import Move
from blackjack.solver.position import Position
from blackjack.training.grading import Kind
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


def _span(first: int, last: int) -> range:
    return range(first, last + 1)


_ANY, _WEAK, _STRONG = _span(ACE, TEN), _span(2, 6), (*_span(7, TEN), ACE)
_NEAR_DOUBLES = _span(9, 11)  # nobody would stand on these, so the question is why not to double
# Translators, for each: The reason for a rule of thumb, after a colon.
_HALF = phrase("it loses so often that half the bet is worth saving")
_TWO_BETS = phrase("the dealer starts badly, and two new hands do better than this one")
_AHEAD = phrase("you are likely to end ahead, so get more chips out")
_FREE = phrase("one card cannot bust you, and the dealer starts badly")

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
        Tip((TEN,), _ANY, phrase("keep a pair of tens"), phrase("20 wins too often to break up")),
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
    ],
    (Move.HIT, Kind.HARD): [
        Tip((12,), (2, 3), phrase("hit 12 against a 2 or 3"), phrase("only a ten-value card busts you")),
        Tip(_span(12, 16), _STRONG, phrase("hit 12 to 16 against 7 or more"), phrase("the dealer seldom busts")),
        Tip(_span(4, 11), _ANY, phrase("never stand on 11 or less"), phrase("a card can only help")),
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

_WHY_NOT = {
    Move.DOUBLE: phrase("Double only when one more card is likely to put you ahead, as you get no second."),
    Move.SPLIT: phrase("Split only when two new hands do better than the one you hold."),
    Move.SURRENDER: phrase("Surrender only a hand that loses about three times in four."),
}


def rule_of_thumb(say: Language, position: Position, best: Move, played: Move | None = None) -> str:
    """Explain the best move of any decision but insurance. A wrong move that changes the stake is answered first."""
    if played is not best and played in _WHY_NOT:
        return sentences(say(_WHY_NOT[played]), _explain_best(say, position, best))
    if best is Move.HIT and Move.DOUBLE in position.moves and total_of_points(position.hand).points in _NEAR_DOUBLES:
        return sentences(_explain_best(say, position, best), say(_WHY_NOT[Move.DOUBLE]))
    return _explain_best(say, position, best)


def _upcard(say: Language, value: int) -> str:
    # Translators, for each: The dealer's card, as {upcard}. It always follows "against", so inflect it for that.
    return {ACE: say("an ace"), 8: say("an 8")}.get(value) or say("a {rank}", rank=value)


def _explain_best(say: Language, position: Position, best: Move) -> str:
    """Return the rule of thumb for this hand with its reason, or say that the best move is an exception to it."""
    fitting = ((move, tip) for (move, kind), tips in _TIPS.items() for tip in tips if _fits(move, kind, tip, position))
    (usual, tip), doing = next(fitting, (None, None)), say(DOING[best])
    if tip is None:  # a drill that leaves out the usual move
        return say("Of the moves open to you, {doing} does best.", doing=doing)
    total, upcard = hands.points(say, total_of_points(position.hand)), _upcard(say, position.upcard)
    rule = say(tip.advice, total=total, upcard=upcard)
    if usual is best:
        # Translators: A rule of thumb from above, and its reason.
        return say("{rule}: {reason}.", rule=say.capital(rule), reason=say(tip.why))
    if usual is Move.HIT and best is not Move.STAND:
        rule = say("hit {total} against {upcard}", total=total, upcard=upcard)
    raises = (Move.DOUBLE, Move.SPLIT)
    if not position.rules.hole_card and position.upcard in (ACE, TEN) and usual in raises and best not in raises:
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
    if move not in position.moves or position.upcard not in tip.upcards:
        return False
    if tip.needs and not getattr(position.rules, tip.needs):
        return False
    if kind is Kind.PAIR:
        return Move.SPLIT in position.moves and position.hand[0] in tip.values
    points, soft = total_of_points(position.hand)
    return soft == (kind is Kind.SOFT) and points in tip.values
