"""Balance, history, the refill and the fresh start."""

from functools import partial

from blackjack.cards import Card, is_natural
from blackjack.chips import STARTING_BALANCE
from blackjack.payout import Outcome
from blackjack.rules import AFTER_HOURS
from bot.language import Language
from bot.play.refill import CannotPay
from bot.play.rules_policy import DEFAULT
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.hands import Faces
from cogs.coach.buttons import CoachButton
from cogs.wallet.buttons import WalletButton
from cogs.wallet.service import Balance, History
from db.rounds import StoredRound, StoredSeat


def refill_offer(say: Language) -> str:
    return say(
        "Refill takes you back to {starting_balance} chips, and keeps your record.",
        starting_balance=say.chips(STARTING_BALANCE),
    )


def refill_button(say: Language, owner_id: int = 0, round_id: int = 0, table: str = DEFAULT) -> ui.Component:
    """Make a Refill button, which leads to a bet at `table`.

    Under a round it works once for that round. A private message needs neither owner nor round.
    """
    return ui.button(say.label("Refill"), WalletButton.REFILL.id(owner_id, round_id, table), ui.Style.PRIMARY)


def refill_done(say: Language, refills: int) -> ui.Screen:
    return ui.screen(
        ui.text(
            say("Refilled: you have **{starting_balance}** chips.", starting_balance=say.chips(STARTING_BALANCE)),
            say.plural(
                "-# Your statistics and history are kept, and count {count} refill.",
                "-# Your statistics and history are kept, and count {count} refills.",
                refills,
            ),
        )
    )


def reset_button(say: Language) -> ui.Component:
    """Make a Reset chips button for a private message, where it needs no owner."""
    return ui.button(say.label("Reset chips"), WalletButton.ASK_RESET.id(0), ui.Style.PRIMARY)


def _at_stake(say: Language, balance: Balance) -> str:
    at_stake, channel = say.chips(balance.at_stake), f"<#{balance.table_channel_id}>"
    if balance.table_channel_id:
        return say("Another {at_stake} are at stake on the table in {channel}.", at_stake=at_stake, channel=channel)
    return say("Another {at_stake} are at stake in a round that `/deal` shows.", at_stake=at_stake)


def balance_screen(say: Language, balance: Balance) -> ui.Screen:
    return ui.screen(
        ui.text(
            "## " + say.amount("{chips} chips", balance.chips),
            _at_stake(say, balance) if balance.at_stake else None,
            refill_offer(say) if balance.refill_due else None,
            say("-# Practice chips, the same in every server. They cannot be bought, given or cashed in."),
        ),
        ui.row(refill_button(say) if balance.refill_due else None),
    )


def history_screen(say: Language, history: History, faces: Faces) -> ui.Screen:
    if not history.rounds:
        return ui.notice(say("No finished rounds yet. `/deal` starts one."))
    return ui.screen(*hands.fitted(partial(_page, say, history), faces))


def _page(say: Language, history: History, faces: Faces) -> list[ui.Component | None]:
    refills = say.plural("{count} refill", "{count} refills", history.refills) if history.refills else None
    return [
        ui.text(
            say("### Your rounds"),
            ui.dotted(
                say(
                    "-# Newest first · page {page} of {pages}",
                    page=say.number(history.page),
                    pages=say.number(history.pages),
                ),
                refills,
            ),
        ),
        *[_past_round(say, *past, faces) for past in history.rounds],
        ui.row(
            ui.button(say.label("Newer"), WalletButton.HISTORY.id(history.page - 1), enabled=history.page > 1),
            ui.button(
                say.label("Older"), WalletButton.HISTORY.id(history.page + 1), enabled=history.page < history.pages
            ),
        ),
    ]


def _past_round(say: Language, past: StoredRound, seat: StoredSeat, faces: Faces) -> ui.Component:
    outcome = seat.outcome
    assert outcome and past.dealer
    unsplit = len(outcome.hands) == 1
    table = hands.rules_name(say, past.rules)
    words = ui.text(
        say("**{net}** · Round {round_id}", net=say.signed_chips(outcome.net), round_id=past.id),
        *[
            ui.dotted(_cards(say, hand.cards, unsplit, faces), say("bet {bet}", bet=say.chips(hand.bet)))
            + hands.result_tag(say, hand.result)
            for hand in outcome.hands
        ],
        _insurance(say, outcome),
        say("Dealer {cards}", cards=_cards(say, past.dealer, True, faces)),
        # Translators: The round was played at a table with other players.
        "-# "
        + ui.dotted(say("{table}, shared", table=table) if past.table_id else table, ui.relative_time(past.dealt_at)),
    )
    return ui.section(words, ui.button(say.label("Review"), CoachButton.REVIEW.id(past.id)))


def _insurance(say: Language, outcome: Outcome) -> str | None:
    if not outcome.insurance:
        return None
    price, won = say.chips(outcome.insurance), outcome.insurance_returned - outcome.insurance
    return (
        say("Insurance {price} · won {won}", price=price, won=say.chips(won))
        if won > 0
        else say("Insurance {price} · lost", price=price)
    )


def _cards(say: Language, cards: tuple[Card, ...], unsplit: bool, faces: Faces) -> str:
    return f"{hands.spread(cards, faces)} {hands.total_words(say, cards, blackjack=unsplit and is_natural(cards))}"


def reset_question(say: Language, era: int, balance: int) -> ui.Screen:
    return ui.confirmation(
        ui.text(
            say("### Start afresh?"),
            ui.sentences(
                say.amount(
                    "Your {chips} chips become {starting_balance}, and your statistics and history are cleared.",
                    balance,
                    starting_balance=say.chips(STARTING_BALANCE),
                ),
                say("This cannot be undone."),
            ),
            say("Your badges, rankings, daily streak and drills are kept."),
        ),
        ui.button(say.label("Yes, reset my chips"), WalletButton.RESET.id(era), ui.Style.DANGER),
        cancel_button(say),
        cancel_last=True,
    )


def cancel_button(say: Language) -> ui.Component:
    return ui.button(say.label("Cancel"), WalletButton.CANCEL.id())


def reset_done(say: Language) -> ui.Screen:
    return ui.screen(
        ui.text(
            say(
                "A fresh start: you have **{starting_balance}** chips. `/deal` when you are ready.",
                starting_balance=say.chips(STARTING_BALANCE),
            )
        )
    )


def cancelled(say: Language) -> ui.Screen:
    return ui.notice(say("Cancelled. This press changed nothing."))


def cannot_pay_screen(say: Language, error: CannotPay) -> ui.Screen:
    """Say that a balance is under the minimum bet, and offer the refill, reset or table that would help."""
    min_bet, balance = error.rules.min_bet, error.balance
    short = say(
        "You have {balance}, and the minimum bet here is {min_bet}.",
        balance=say.chips(balance),
        min_bet=say.chips(min_bet),
    )
    if min_bet <= STARTING_BALANCE:
        if error.refill_due:
            return ui.notice(ui.sentences(short, refill_offer(say)), refill_button(say, table=error.table))
        return ui.notice(
            ui.sentences(
                short,
                say(
                    "`/reset chips` starts you afresh with {starting_balance}.",
                    starting_balance=say.chips(STARTING_BALANCE),
                ),
            ),
            reset_button(say),
        )
    lowest = say.chips(AFTER_HOURS.min_bet)
    elsewhere = (
        say("`/deal` in a direct message to me takes bets from {lowest}, with the same chips.", lowest=lowest)
        if error.binding
        else say("`/deal` at the after-hours table takes bets from {lowest}.", lowest=lowest)
    )
    if error.refill_due:
        refill = refill_button(say, table=AFTER_HOURS.name)
        return ui.notice(ui.sentences(short, say("That is more than a refill gives."), elsewhere), refill)
    more = say("That is more than `/reset chips` gives.")
    return ui.notice(ui.sentences(short, more, elsewhere), reset_button(say) if balance < STARTING_BALANCE else None)
