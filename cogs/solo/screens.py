"""The one message of a solo round, and the bet picker that comes before it."""

from contextlib import suppress
from functools import singledispatch
from typing import NamedTuple

from blackjack.bets import BadBet, chip_values, most, named_bets
from blackjack.chips import CHIP, chips
from blackjack.payout import Outcome
from blackjack.rules import Move, Rules
from blackjack.text.bet_grammar import parse_bet
from blackjack.text.normalise import fold
from blackjack.view import RoundView
from bot.language import Language
from bot.language.typed import bet_word, bet_words_of
from bot.play.purses import PurseStatus
from bot.ui import components as ui
from bot.ui import hands, round_view
from bot.ui.hands import Faces
from cogs.coach.buttons import CoachButton
from cogs.fairness.buttons import FairnessButton
from cogs.guide.buttons import GuideButton
from cogs.solo.buttons import SoloButton
from cogs.solo.service import Picker, SoloRound
from cogs.wallet.screens import refill_button, refill_offer


class PurseText(NamedTuple):
    """The parts of a solo screen that depend on where the chips come from."""

    header: str
    funds: str
    done: str | None = None  # said once the purse can play no more rounds
    done_buttons: ui.Component | None = None  # and then shown in place of Deal again


@singledispatch
def purse_text(status: PurseStatus, say: Language, state: SoloRound | Picker, rules: Rules) -> PurseText:
    """Return a wallet's text. A feature with a purse of its own registers a function for its kind of status."""
    unranked = None if state.ranked else f"**{say('unranked')}**"
    header = ui.dotted(f"-# {ui.mention(state.player_id)}", hands.table_line(say, rules), unranked)
    return PurseText(header, say("Balance **{balance}**", balance=say.chips(state.balance)))


def _purse_id(status: PurseStatus) -> tuple[int, ...]:
    """Return the last argument of a betting button's id, which a wallet's buttons leave out."""
    return (status.purse_id,) if status.purse_id else ()


def round_screen(say: Language, state: SoloRound, faces: Faces) -> ui.Screen:
    view, seat, step = state.view, state.view.seats[0], state.view.step
    outcome, purse = view.outcome(seat), purse_text(state.status, say, state, view.rules)

    def id_of(move: Move) -> str:
        return SoloButton.MOVE.id(state.round_id, step, move)

    def parts(faces: Faces) -> list[ui.Component | None]:
        return [
            ui.text(
                purse.header,
                f"*{say(state.note)}*" if state.note else None,
                round_view.lesson(say, hints=state.hints) if state.lesson else None,
            ),
            round_view.dealer(say, view, faces),
            *round_view.lone_seat(say, view, faces),
            *(_result(say, state, purse, outcome) if outcome else _decision(say, state, purse, id_of)),
        ]

    colour = (
        ui.Colour.FELT
        if not outcome
        else ui.Colour.WON
        if outcome.net > 0
        else ui.Colour.LOST
        if outcome.net
        else ui.Colour.QUIET
    )
    return ui.screen(*hands.fitted(parts, faces), colour=colour, private=state.private)


def _why_no_insurance(say: Language, view: RoundView) -> str | None:
    seat = view.seats[0]
    if not round_view.could_not_insure(view, seat):
        return None
    return say(
        "No insurance: it costs {price}, and you had {balance} left.",
        price=say.chips(seat.insurance_price),
        balance=say.chips(seat.balance - seat.bet),
    )


def _decision(
    say: Language, state: SoloRound, purse: PurseText, id_of: round_view.MoveIds
) -> list[ui.Component | None]:
    view, seat = state.view, state.view.seats[0]
    hint_id = CoachButton.HINT.id(state.round_id, view.step) if state.hints else None
    return [
        ui.text(
            hands.insurance_in_play(say, view, seat) or _why_no_insurance(say, view),
            ui.dotted(say("At stake {staked}", staked=say.chips(seat.staked)), purse.funds),
            hands.insurance_offer(say, view.rules, seat) if view.insuring else None,
        ),
        *round_view.move_rows(say, view, id_of, GuideButton.RULES.id(view.rules.spelling), hint_id),
    ]


def _result(say: Language, state: SoloRound, purse: PurseText, outcome: Outcome) -> list[ui.Component | None]:
    net, rules, seat = outcome.net, state.view.rules, state.view.seats[0]
    verdict = (
        say("You win {amount}", amount=say.chips(net))
        if net > 0
        else say("You lose {amount}", amount=say.chips(-net))
        if net
        else say("You break even")
    )
    # The round's id is the ticket, so Deal again and Change bet deal one round between them.
    terms = (state.player_id, state.round_id, state.choice)
    again = SoloButton.PLACE.id(*terms, seat.bet, *_purse_id(state.status))
    return [
        ui.text(
            hands.insurance_result(say, outcome) or _why_no_insurance(say, state.view),
            f"### {verdict}",
            ui.dotted(purse.funds, say("Round {round_id}", round_id=state.round_id)),
            say("That is under the minimum bet of {min_bet}.", min_bet=say.chips(rules.min_bet))
            if state.balance < rules.min_bet
            else None,
            refill_offer(say) if state.status.refill_due else None,
            purse.done,
        ),
        purse.done_buttons
        or ui.row(
            refill_button(say, state.player_id, state.round_id)
            if state.status.refill_due
            else ui.button(
                say.label("Deal again · {bet}", bet=say.chips(seat.bet)),
                again,
                ui.Style.GO,
                enabled=seat.bet <= state.balance,
            ),
            ui.button(say.label("Change bet"), SoloButton.CHANGE_BET.id(*terms, *_purse_id(state.status))),
        ),
        ui.row(
            # Translators: It opens the coach's analysis of a round.
            ui.button(say.label("Review"), CoachButton.REVIEW.id(state.round_id)) if seat.moves else None,
            ui.button(say.label("Check shuffle"), FairnessButton.VERIFY.id(state.round_id)),
        ),
    ]


def picker_screen(say: Language, picker: Picker) -> ui.Screen:
    rules, amount = picker.rules, picker.amount
    terms = (picker.player_id, picker.ticket, picker.choice)
    purse, purse_id = purse_text(picker.status, say, picker, rules), _purse_id(picker.status)
    top, stacked = most(rules, picker.balance), 0 if picker.suggested else amount

    def change(label: str, name: str, to: int, enabled: bool) -> ui.Component:
        # The name only keeps ids apart where two buttons lead to the same amount.
        return ui.button(label, SoloButton.PICK.id(*terms, to, name, *purse_id), enabled=enabled)

    return ui.screen(
        ui.text(
            purse.header,
            say("## Your bet: {amount}", amount=say.chips(amount)),
            say("Tap chips to make a bet. Bets are {limits}.", limits=hands.limits(say, rules)),
            purse.funds,
        ),
        ui.row(
            *[
                change(say.chips(value), chips(value), stacked + value, stacked + value <= top)
                for value in chip_values(rules)
            ]
        ),
        ui.row(
            change(say.label("Max"), "Max", top, True),
            # Translators: It sets the bet back to nothing.
            change(say.label("Clear"), "Clear", 0, True),
            ui.button(
                say.label("Place Bet"),
                SoloButton.PLACE.id(*terms, amount, *purse_id),
                ui.Style.GO,
                enabled=amount >= rules.min_bet,
            ),
        ),
        private=picker.private,
    )


def bet_suggestions(say: Language, typed: str, rules: Rules, balance: int, last_bet: int) -> dict[str, str]:
    """Return the bets to suggest as a player types, as label to value. Every one would be accepted."""
    if balance < rules.min_bet:
        return {}
    offers = {say("Last bet ({last_bet})", last_bet=say.chips(last_bet)): str(last_bet // CHIP)}
    offers |= {
        f"{bet_word(say, word)} ({say.chips(amount)})": word for word, amount in named_bets(rules, balance).items()
    }
    offers |= {say.chips(value): str(value // CHIP) for value in chip_values(rules)}
    start = fold(typed)
    offers = {
        label: value
        for label, value in offers.items()
        if value.startswith(start) or (value.isalpha() and fold(label).startswith(start))
    }
    # Enter takes the first, so that is what was typed, or there is none. Only a word is ever completed.
    if start and not (start.isalpha() and offers):
        if (amount := _accepted(say, typed, rules, balance)) is None:
            return {}
        offers = {say.chips(amount): str(amount // CHIP)} | offers
    return {label: value for label, value in offers.items() if _accepted(say, value, rules, balance)}


def _accepted(say: Language, typed: str, rules: Rules, balance: int) -> int | None:
    with suppress(BadBet):
        return parse_bet(typed, rules, balance, bet_words_of(say))
    return None
