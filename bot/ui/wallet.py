"""Balance, history and the fresh start."""

from functools import partial

from blackjack.cards import Card, is_natural
from blackjack.chips import STARTING_BALANCE, chips, signed_chips
from bot.services.wallet import Balance, History, PastRound
from bot.ui import hands
from bot.ui.hands import Faces
from bot.ui.kit import (
    Action,
    Colour,
    Component,
    Screen,
    Style,
    button,
    notice,
    relative_time,
    row,
    screen,
    section,
    text,
)
from bot.ui.solo import reset_button, reset_would_help


def balance_screen(balance: Balance) -> Screen:
    where = (
        f"on the table in <#{balance.table_channel_id}>"
        if balance.table_channel_id
        else "in a round that `/deal` shows"
    )
    broke = not balance.at_stake and reset_would_help(balance.chips, balance.min_bet)
    return screen(
        text(
            f"## {chips(balance.chips)} chips",
            f"Another {chips(balance.at_stake)} are at stake {where}." if balance.at_stake else None,
            "-# Practice chips, the same in every server. They cannot be bought, given or cashed in.",
        ),
        row(reset_button() if broke else None),
    )


def history_screen(history: History, faces: Faces) -> Screen:
    if not history.rounds:
        return notice("No finished rounds yet. `/deal` starts one.")
    return screen(*hands.fitted(partial(_page, history), faces))


def _page(history: History, faces: Faces) -> list[Component | None]:
    return [
        text("### Your rounds", f"-# Newest first · page {history.page:,} of {history.pages:,}"),
        *[_past_round(past, faces) for past in history.rounds],
        row(
            button("Newer", Action.HISTORY.id(history.page - 1), enabled=history.page > 1),
            button("Older", Action.HISTORY.id(history.page + 1), enabled=history.page < history.pages),
        ),
    ]


def _past_round(past: PastRound, faces: Faces) -> Component:
    outcome = past.outcome
    unsplit = len(outcome.hands) == 1
    insured = f" · insured {chips(outcome.insurance)}" if outcome.insurance else ""
    words = text(
        f"**{signed_chips(outcome.net)}** · Round {past.round_id}{insured}",
        *[
            f"{_cards(hand.cards, unsplit, faces)} · bet {chips(hand.bet)}{hands.result_tag(hand.result)}"
            for hand in outcome.hands
        ],
        f"Dealer {_cards(past.dealer, True, faces)}",
        f"-# {hands.table_name(past.table)}{', shared' * past.shared} · {relative_time(past.dealt_at)}",
    )
    return section(words, button("Review", Action.REVIEW.id(past.round_id), enabled=past.decisions > 0))


def _cards(cards: tuple[Card, ...], unsplit: bool, faces: Faces) -> str:
    return f"{hands.spread(cards, faces)} {hands.total_words(cards, blackjack=unsplit and is_natural(cards))}"


def reset_question(era: int, balance: int) -> Screen:
    return screen(
        text(
            "### Start afresh?",
            f"Your {chips(balance)} chips become {chips(STARTING_BALANCE)}, and your statistics and history "
            "are cleared. This cannot be undone.",
            "Your leaderboard and skill rankings, daily streak and drills are kept.",
        ),
        row(button("Yes, reset my chips", Action.RESET.id(era), Style.DANGER), cancel_button()),
        colour=Colour.LOST,
    )


def cancel_button() -> Component:
    return button("Cancel", Action.CANCEL.id())


def reset_done() -> Screen:
    return screen(text(f"A fresh start: you have **{chips(STARTING_BALANCE)}** chips. `/deal` when you are ready."))


def cancelled() -> Screen:
    return notice("Cancelled. This press changed nothing.")
