"""The bet picker that comes before a solo round, and the bets that are suggested as a player types."""

from contextlib import suppress

from blackjack.bets import BadBet, chip_values, most, named_bets
from blackjack.chips import CHIP, chips
from blackjack.rules import Rules
from blackjack.text.bet_grammar import parse_bet
from blackjack.text.normalise import fold
from bot.language import Language
from bot.language.typed import bet_word, bet_words_of
from bot.ui import components as ui
from bot.ui import hands
from cogs.solo.buttons import SoloButton
from cogs.solo.screens.purse import purse_argument, purse_text
from cogs.solo.service import Picker


def picker_screen(say: Language, picker: Picker) -> ui.Screen:
    rules, amount = picker.rules, picker.amount
    terms = (picker.player_id, picker.ticket, picker.choice)
    purse, purse_id = purse_text(picker.status, say, picker, rules), purse_argument(picker.status)
    top, stacked = most(rules, picker.balance), 0 if picker.suggested else amount

    def change(label: str, name: str, to: int, enabled: bool) -> ui.Component:
        # The name only keeps ids apart where two buttons lead to the same amount.
        return ui.button(label, SoloButton.PICK.id(*terms, to, name, *purse_id), enabled=enabled)

    return ui.screen(
        ui.text(
            purse.header,
            say("Refilled. Your statistics and history are kept.") if picker.refilled else None,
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
