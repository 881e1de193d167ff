"""The coach's reasons in words, as hints, reviews, drills and the console all show them."""

from blackjack.cards import total_of_points
from blackjack.chips import CHIP
from blackjack.rules import INSURANCE_MOVES, Move
from blackjack.training.grading import NEAR_EQUAL, Decision, Grade, loss_of
from blackjack.training.puzzles import NOMINAL_BET
from bot.language import Language
from bot.ui import hands
from bot.ui.components import sentences, signed
from bot.ui.hands import Faces, move_name
from bot.ui.rules_of_thumb import DOING, is_as_good, rule_of_thumb

# Each has its own shape, for those who cannot tell the colours apart.
GRADE_SYMBOLS = dict(zip(Grade, "🟩🟡🔶❌", strict=True))


def chip_value(say: Language, tenths: float, *, sign: bool = True) -> str:
    """Format an expected value in chips. It has two decimals, as moves often differ by less than a tenth of a chip."""
    return say.number(round(tenths / CHIP, 2) + 0.0, "+,.2f" if sign else ",.2f").replace("-", "−")


def margin(say: Language, tenths: float) -> str:
    """Format what an error costs, in chips. On the smallest bets it takes a third decimal not to show as nothing."""
    return say.number(tenths / CHIP, ",.2f" if round(tenths / CHIP, 2) else ".3f")


def reason(say: Language, decision: Decision, played: Move | None = None) -> str:
    """Compare the best move with the one played, or else with the next best: a rule of thumb, then the numbers."""
    odds, position = decision.odds, decision.position
    pays = position.rules.blackjack_pays
    if decision.true_count is not None:
        return _count_reason(say, decision, decision.true_count)
    if odds.best in INSURANCE_MOVES:
        return sentences(
            say("That is a blackjack, which pays {odds}.", odds=pays) if position.is_blackjack else None,
            _insurance_reason(say, decision),
        )
    if position.is_blackjack:
        return say("That is a blackjack, which pays {odds}, so there is nothing to decide.", odds=pays)
    if total_of_points(position.hand).points == 21:
        return say("A hand of 21 stands by itself, as no card can improve it.")
    yours, dealers = say.percent(100 * odds.bust_chance), say.percent(100 * odds.dealer_bust_chance)
    if odds.bust_chance:
        busts = say(
            "Another card busts you {yours} of the time and the dealer busts {dealers} of the time.",
            yours=yours,
            dealers=dealers,
        )
    else:
        busts = say("One more card cannot bust you and the dealer busts {dealers} of the time.", dealers=dealers)
    return sentences(rule_of_thumb(say, position, odds, played), busts, _comparison(say, decision, played))


def _comparison(say: Language, decision: Decision, played: Move | None) -> str | None:
    """Compare the best move with the one played, or else with the next best."""
    odds = decision.odds
    if not (others := [move for move in odds.ev if move is not odds.best]):
        return None
    other = played if played and played in others else max(others, key=odds.ev.__getitem__)
    best, lesser, loss = say(DOING[odds.best]), say(DOING[other]), loss_of(odds, other)
    if is_as_good(odds, other):
        return say(
            "The gap is too small to matter: {doing} is as good as {doing_otherwise}.",
            doing=lesser,
            doing_otherwise=best,
        )
    bet, cost = say.chips(decision.bet), margin(say, loss * decision.bet)
    if loss <= NEAR_EQUAL:
        return say(
            "It is close: on a bet of {bet}, {doing} beats {doing_otherwise} by only {cost} chips.",
            bet=bet,
            doing=best,
            doing_otherwise=lesser,
            cost=cost,
        )
    return say(
        "On a bet of {bet}, {doing} beats {doing_otherwise} by {cost} chips.",
        bet=bet,
        doing=best,
        doing_otherwise=lesser,
        cost=cost,
    )


def _count_reason(say: Language, decision: Decision, true_count: int) -> str:
    count, play = signed(true_count), decision.index_play
    if play is None:
        return say("The true count is {count}, and no index changes this play.", count=count)
    return sentences(say("The true count is {count}.", count=count), index_rule(say, play.index, play.move, play.below))


def index_rule(say: Language, index: int, move: Move, below: Move) -> str:
    names = {"move": move_name(say, move), "below": move_name(say, below)}
    return say("The index is {index}: {move} from there up, and {below} below it.", index=signed(index), **names)


def _insurance_reason(say: Language, decision: Decision) -> str:
    chance = say.percent(100 * decision.odds.dealer_blackjack_chance, ".1f")
    if all(is_as_good(decision.odds, move) for move in INSURANCE_MOVES):
        return say(
            "Insurance breaks even if the dealer's blackjack comes one time in three, and the chance is {chance}. So "
            "taking it is as good as refusing it.",
            chance=chance,
        )
    if decision.odds.best is Move.INSURE:
        return say(
            "The usual rule is to refuse insurance, but the cards left are rich in tens. It pays off if the dealer's "
            "blackjack comes more than one time in three, and the chance is {chance}.",
            chance=chance,
        )
    return say(
        "Refuse insurance, however good your hand: it is a side bet at poor odds. It pays off if the dealer's "
        "blackjack comes more than one time in three, but the chance is {chance}.",
        chance=chance,
    )


def total_held(say: Language, decision: Decision) -> str:
    value = total_of_points(decision.position.hand)
    if decision.position.is_blackjack:
        return say("blackjack")
    return hands.points(say, value) if decision.cards or value.soft else say("hard {points}", points=value.points)


def position_line(say: Language, decision: Decision, faces: Faces) -> str:
    return sentences(
        hands.spread(decision.cards, faces),
        say("**{total}** against {card}", total=total_held(say, decision), card=faces[decision.upcard]),
    )


def given_up(say: Language, loss: float) -> str:
    """Format a loss, which is a share of the bet, as chips on a bet of NOMINAL_BET."""
    return chip_value(say, loss * NOMINAL_BET, sign=False)
