"""The one message of a shared table."""

from functools import partial

from blackjack.bets import chip_values
from blackjack.chips import chips, signed_chips
from blackjack.payout import early_result
from blackjack.rules import Move, Rules
from bot.services.play import button_step
from bot.services.table_bets import Betting
from bot.services.tables import IDLE_SECONDS, SharedRound, TableState
from bot.ui import hands, kit
from bot.ui.hands import Faces
from bot.ui.kit import Action, Colour, Component, Screen, Style, button, mention, relative_time, row, screen, text

_CHOOSERS_SHOWN = 7


def table_screen(state: TableState | None, faces: Faces) -> Screen:
    if state is None:
        words = f"This table closed after {IDLE_SECONDS // 60} minutes with no bet. `/table` opens a new one."
        return screen(text(words), colour=Colour.QUIET, private=False)
    return screen(*hands.fitted(partial(_parts, state), faces), private=False)


def moved_screen() -> Screen:
    words = "This table has moved further down the channel. `/table` brings it to the bottom."
    return screen(text(words), colour=Colour.QUIET, private=False)


def late_bet_notice() -> Screen:
    return kit.notice("Betting for that round had already closed, so your press changed nothing.")


def already_open_notice() -> Screen:
    return kit.notice("This channel already has a table, so it keeps its own rules. Your options were not used.")


def _parts(state: TableState, faces: Faces) -> list[Component | None]:
    shared = state.round
    heading = text(
        f"### {hands.table_name(state.rules.name)} table",
        f"-# Bets {hands.limits(state.rules)} · {state.seats} seats · {hands.soft_17_rule(state.rules)} · "
        f"{_features(state.rules)} · {state.turn_seconds} s a turn",
    )
    if shared is None:
        return [heading, *_betting(state)]
    dealer = text(f"**Dealer** · {hands.dealer_total(shared.view)}", f"## {hands.dealer_cards(shared.view, faces)}")
    felt = [heading, dealer, kit.divider(), text(*_seat_lines(shared, faces)), kit.divider()]
    if shared.view.finished:
        return [*felt, *_betting(state)]
    step = button_step(shared.view)
    hint_id = Action.HINT.id(shared.round_id, step) if shared.hints else None
    return [
        *felt,
        text(_prompt(shared, state.deadline)),
        *hands.move_rows(
            shared.view, lambda move: Action.TABLE_MOVE.id(state.table_id, shared.round_id, step, move), hint_id
        ),
    ]


def _features(rules: Rules) -> str:
    offered = {"split": Move.SPLIT, "insurance": Move.INSURE, "surrender": Move.SURRENDER}
    return ", ".join(word for word, move in offered.items() if rules.offers(move)) or "no split or insurance"


def _seat_lines(shared: SharedRound, faces: Faces) -> list[str]:
    view, lines = shared.view, []
    for index, seat in enumerate(view.seats):
        outcome = view.outcome(seat)
        in_turn = index == view.turn and not view.insuring
        facts = [mention(shared.player_ids[index])]
        if outcome:
            facts += [f"net **{signed_chips(outcome.net)}**", f"return {chips(outcome.returned)}"]
        facts.append(f"balance {chips(seat.spare + (outcome.returned if outcome else 0))}")
        if seat.insurance:
            fate = "" if view.insuring else ", paid 2:1" if outcome and outcome.insurance_returned else ", lost"
            facts.append(f"insurance {chips(seat.insurance)}{fate}")
        if seat.owes_insurance_answer and seat.hands[0].is_blackjack:
            facts.append("insurance is even money")
        if shared.timed_out[index]:
            facts.append("timed out")
        lines.append(" · ".join(facts))
        for number, hand in enumerate(seat.hands):
            ending = hands.result_tag(outcome.hands[number].result if outcome else early_result(hand))
            cards = hands.spread(hand.cards, faces)
            marker = "### ▶ " if in_turn and number == seat.active else ""
            lines.append(f"{marker}{cards} **{hands.hand_total(hand)}** · bet {chips(hand.bet)}{ending}")
    return lines


def _prompt(shared: SharedRound, deadline: float) -> str:
    view = shared.view
    if not view.insuring:
        return f"**{mention(shared.player_ids[view.turn or 0])}, your turn.** Or you stand {relative_time(deadline)}."
    waiting = [
        mention(who) for who, seat in zip(shared.player_ids, view.seats, strict=True) if seat.owes_insurance_answer
    ]
    return (
        "**Insurance?** It costs half your bet and pays 2:1 if the dealer has blackjack.\n"
        f"Waiting for {', '.join(waiting)}. It is declined {relative_time(deadline)}."
    )


def _betting(state: TableState) -> list[Component | None]:
    placed = [bet for bet in state.bets if bet.placed]
    choosing = [bet for bet in state.bets if not bet.placed]
    lines = [f"**Place your bets** · {len(placed)} of {state.seats} seats taken"]
    lines += [
        f"Seat {number} · {mention(bet.player_id)} · **{chips(bet.amount)}**" for number, bet in enumerate(placed, 1)
    ]
    lines += [f"{mention(bet.player_id)} is choosing: {chips(bet.amount)}" for bet in choosing[:_CHOOSERS_SHOWN]]
    if hidden := choosing[_CHOOSERS_SHOWN:]:
        lines.append(f"and {len(hidden)} more")
    when = relative_time(state.deadline)
    lines.append(
        f"Cards come {when}." if placed else f"Tap chips, then Place Bet. With no bet the table closes {when}."
    )
    lines.append(f"-# Opened by {mention(state.opener_id)} · next shuffle's SHA-256: {state.next_hash}")

    def bet_button(
        label: str, action: Betting, style: Style = Style.PLAIN, chip: int = 0, enabled: bool = True
    ) -> Component:
        return button(label, Action.TABLE_BET.id(state.table_id, state.cycle, action, chip), style, enabled=enabled)

    return [
        text(*lines),
        row(*[bet_button(chips(value), Betting.CHIP, chip=value) for value in chip_values(state.rules)]),
        row(
            bet_button("Max", Betting.MAX),
            bet_button("Clear", Betting.CLEAR),
            bet_button("Place Bet", Betting.PLACE, Style.GO),
        ),
        row(
            bet_button("Same bet", Betting.SAME, Style.GO) if state.cycle else None,
            bet_button("Leave", Betting.LEAVE),
            bet_button("Deal now", Betting.DEAL, Style.PRIMARY, enabled=bool(placed)),
            button("Review", Action.REVIEW.id(state.round.round_id)) if state.round else None,
        ),
    ]
