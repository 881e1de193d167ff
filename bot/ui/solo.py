"""The one message of a solo round, and the bet picker that comes before it."""

from contextlib import suppress

from blackjack.bets import BadBet, chip_values, most, named_bets, parse_bet, read_amount
from blackjack.chips import CHIP, STARTING_BALANCE, chips
from blackjack.payout import Outcome
from blackjack.rules import Rules
from blackjack.view import RoundView
from bot.services.solo import Note, Picker, SoloRound
from bot.ui import hands
from bot.ui.hands import Faces
from bot.ui.kit import Action, Colour, Component, Screen, Style, button, divider, mention, row, screen, text

_NOTES = {
    Note.UNFINISHED: "You have a round to finish, so no new bet was taken.",
    Note.STALE: "That button was already used, so nothing changed. This is where you stand.",
    Note.OVER: "That round is over, so nothing changed. This is where you stand.",
}


def round_screen(state: SoloRound, faces: Faces) -> Screen:
    view = state.view
    outcome = view.outcome(view.seats[0])
    dealer = text(
        f"-# {mention(state.player_id)} · {hands.table_line(view.rules)}",
        f"*{_NOTES[state.note]}*" if state.note else None,
        f"**Dealer** · {hands.dealer_total(view)}",
        f"# {hands.dealer_cards(view, faces)}",
    )
    felt = [dealer, divider()]
    for index in range(len(view.seats[0].hands)):
        felt += [_hand(view, index, outcome, faces), divider()]
    if outcome:
        return _finished(state, outcome, felt)
    step = view.step
    hint_id = Action.HINT.id(state.round_id, step) if state.hints else None
    return screen(
        *felt,
        text(_insurance_line(view), f"At stake {chips(view.seats[0].staked)} · Balance **{chips(state.balance)}**"),
        *hands.move_rows(view, lambda move: Action.MOVE.id(state.round_id, step, move), hint_id),
        private=state.private,
    )


def _hand(view: RoundView, index: int, outcome: Outcome | None, faces: Faces) -> Component:
    seat = view.seats[0]
    hand, result = seat.hands[index], outcome.hands[index] if outcome else None
    name = f"Hand {index + 1}" if len(seat.hands) > 1 else "Your hand"
    marker = "▶ " if not outcome and index == seat.active else ""
    return text(
        f"{marker}**{name}** · **{hands.hand_total(hand)}** · bet {chips(hand.bet)}",
        f"# {hands.spread(hand.cards, faces)}",
        f"{hands.why(result, view.dealer)} {hands.return_and_net(result.returned, result.net)}" if result else None,
    )


def _insurance_line(view: RoundView) -> str | None:
    seat = view.seats[0]
    if view.insuring:
        offer = f"**Insurance?** It costs {chips(seat.insurance_price)} and pays 2:1 if the dealer has blackjack."
        even_money = f" With your blackjack that is even money: you win {chips(seat.bet)} either way."
        return offer + even_money * seat.hands[0].is_blackjack
    return (
        f"The dealer has no blackjack, so your insurance of {chips(seat.insurance)} is lost."
        if seat.insurance
        else None
    )


def _finished(state: SoloRound, outcome: Outcome, felt: list[Component]) -> Screen:
    net, rules, seat = outcome.net, state.view.rules, state.view.seats[0]
    verdict = f"You win {chips(net)}" if net > 0 else f"You lose {chips(-net)}" if net else "You break even"
    broke = reset_would_help(state.balance, rules.min_bet)
    # The round's id is the ticket, so Deal again and Change bet deal one round between them.
    terms = (state.player_id, state.round_id, rules.name)
    return screen(
        *felt,
        text(
            hands.insurance_result(outcome),
            f"### {verdict}",
            f"Balance **{chips(state.balance)}** · Round {state.round_id}",
            f"That is under the minimum bet of {chips(rules.min_bet)}." if state.balance < rules.min_bet else None,
            f"`/reset chips` starts you afresh with {chips(STARTING_BALANCE)}." if broke else None,
        ),
        row(
            button(
                f"Deal again · {chips(seat.bet)}",
                Action.PLACE.id(*terms, seat.bet),
                Style.GO,
                enabled=seat.bet <= state.balance,
            ),
            button("Change bet", Action.CHANGE_BET.id(*terms)),
            button("Review", Action.REVIEW.id(state.round_id)) if seat.moves else None,
            reset_button(state.player_id) if broke else None,
        ),
        colour=Colour.WON if net > 0 else Colour.LOST if net else Colour.QUIET,
        private=state.private,
    )


def reset_would_help(balance: int, min_bet: int) -> bool:
    return balance < min(min_bet, STARTING_BALANCE)


def reset_button(owner_id: int = 0) -> Component:
    """On a private message it needs no owner."""
    return button("Reset chips", Action.ASK_RESET.id(owner_id), Style.PRIMARY)


def picker_screen(picker: Picker) -> Screen:
    rules, amount = picker.rules, picker.amount
    terms = (picker.player_id, picker.ticket, rules.name)
    top = most(rules, picker.balance)

    def change(label: str, to: int, enabled: bool) -> Component:
        # The label only keeps ids apart where two buttons lead to the same amount.
        return button(label, Action.PICK.id(*terms, to, label), enabled=enabled)

    return screen(
        text(
            f"-# {mention(picker.player_id)} · {hands.table_line(rules)}",
            f"## Your bet: {chips(amount)}",
            f"Tap chips to add them. Bets are {hands.limits(rules)}.",
            f"Balance **{chips(picker.balance)}**",
        ),
        row(*[change(chips(value), amount + value, amount + value <= top) for value in chip_values(rules)]),
        row(
            change("Max", top, True),
            change("Clear", 0, True),
            button("Place Bet", Action.PLACE.id(*terms, amount), Style.GO, enabled=amount >= rules.min_bet),
        ),
        private=picker.private,
    )


def bet_suggestions(typed: str, rules: Rules, balance: int, last_bet: int) -> dict[str, str]:
    """Label to value, for autocomplete. Every value is a bet that would be accepted."""
    if balance < rules.min_bet:
        return {}
    offers = {f"Last bet ({chips(last_bet)})": str(last_bet // CHIP)}
    offers |= {f"{word} ({chips(amount)})": word for word, amount in named_bets(rules, balance).items()}
    offers |= {chips(value): str(value // CHIP) for value in chip_values(rules)}
    start = typed.strip().lower()
    # What was typed comes first, as Enter takes the first: 50 must not turn into a last bet of 500.
    as_typed = {chips(amount): str(amount // CHIP)} if (amount := read_amount(typed)) else {}
    found = {}
    for label, value in (
        as_typed | {label: value for label, value in offers.items() if value.startswith(start)}
    ).items():
        with suppress(BadBet):
            parse_bet(value, rules, balance)
            found[label] = value
    return found
