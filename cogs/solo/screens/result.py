"""What a finished solo round says, and the buttons under it."""

from collections.abc import Sequence

from blackjack.cards import Card
from blackjack.payout import Outcome
from blackjack.training.grading import Grade, Graded
from blackjack.view import RoundView
from bot.language import Language
from bot.ui import badges, hands, round_view
from bot.ui import components as ui
from bot.ui.advice import GRADE_SYMBOLS, total_held
from cogs.coach.buttons import CoachButton
from cogs.solo.buttons import SoloButton
from cogs.solo.screens.purse import PurseText, purse_argument
from cogs.solo.service import SoloRound
from cogs.wallet.screens import refill_button, refill_offer

_SHORTEST_STREAK = 3


def lines(say: Language, state: SoloRound, purse: PurseText, outcome: Outcome) -> list[str | None]:
    """Return the headline, the reason and the balance, then a line for each thing that is out of the ordinary."""
    view, net, status = state.view, outcome.net, state.status
    headline = (
        say("You win {amount}", amount=say.chips(net))
        if net > 0
        else say("You lose {amount}", amount=say.chips(-net))
        if net
        else say("You break even")
    )
    # Translators: Rounds won in a row.
    streak = say("🔥 {count} in a row", count=status.streak) if net > 0 and status.streak >= _SHORTEST_STREAK else None
    return [
        f"### {ui.dotted(headline, streak)}",
        # Translators: It follows the balance.
        ui.dotted(_reason(say, outcome, view.dealer), purse.funds, say("your highest yet") if status.record else None),
        _insurance(say, outcome) or why_no_insurance(say, view),
        _blunder(say, state.graded),
        badges.announcement(say, state.badges),
        say("That is under the minimum bet of {min_bet}.", min_bet=say.chips(view.rules.min_bet))
        if state.balance < view.rules.min_bet
        else None,
        refill_offer(say) if status.refill_due else None,
        purse.done,
    ]


def _reason(say: Language, outcome: Outcome, dealer: tuple[Card, ...]) -> str:
    if len(outcome.hands) > 1:
        return say.capital(say.series([hands.result_word(say, hand.result) for hand in outcome.hands]))
    return hands.why(say, outcome.hands[0], dealer)


def _insurance(say: Language, outcome: Outcome) -> str | None:
    if not outcome.insurance:
        return None
    price = say.chips(outcome.insurance)
    if outcome.insurance_returned:
        return say("Insurance of {price} paid 2:1.", price=price)
    return say("Insurance of {price} lost.", price=price)


def why_no_insurance(say: Language, view: RoundView) -> str | None:
    seat = view.seats[0]
    if not round_view.could_not_insure(view, seat):
        return None
    return say(
        "No insurance: it costs {price}, and you had {balance} left.",
        price=say.chips(seat.insurance_price),
        balance=say.chips(seat.balance - seat.bet),
    )


def _worst_blunder(graded: Sequence[Graded]) -> int | None:
    """Return the place of the costliest blunder among a round's decisions, if it had any."""
    blunders = [index for index, each in enumerate(graded) if each.grade is Grade.BLUNDER]
    return max(blunders, key=lambda index: graded[index].cost) if blunders else None


def _blunder(say: Language, graded: Sequence[Graded]) -> str | None:
    if (index := _worst_blunder(graded)) is None:
        return None
    worst = graded[index]
    return say(
        # Translators: {move} is a button's label and {cost} is in chips: "Hit on 18 was a blunder: -45.2 on average."
        "{symbol} {move} on {total} was a blunder: {cost} on average. See Review.",
        symbol=GRADE_SYMBOLS[Grade.BLUNDER],
        move=hands.move_name(say, worst.move),
        total=total_held(say, worst.decision),
        cost=say.signed_chips(-round(worst.cost)),
    )


def rows(say: Language, state: SoloRound, purse: PurseText) -> list[ui.Component | None]:
    bet, in_purse = state.view.seats[0].bet, purse_argument(state.status)
    # The round's id is the ticket, so Deal again and Change bet deal one round between them.
    terms = (state.player_id, state.round_id, state.choice)
    again = (
        refill_button(say, *terms)
        if state.status.refill_due
        else ui.button(
            say.label("Deal again · {bet}", bet=say.chips(bet)),
            SoloButton.PLACE.id(*terms, bet, *in_purse),
            ui.Style.GO,
            enabled=bet <= state.balance,
        )
    )
    blunder = _worst_blunder(state.graded)
    review = CoachButton.REVIEW.id(state.round_id, *[blunder] if blunder else ())
    return [
        purse.done_buttons
        or ui.row(again, ui.button(say.label("Change bet"), SoloButton.CHANGE_BET.id(*terms, *in_purse))),
        # Translators: It opens the coach's analysis of a round.
        ui.row(ui.button(say.label("Review"), review, ui.Style.PLAIN if blunder is None else ui.Style.PRIMARY)),
    ]
