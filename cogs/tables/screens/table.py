"""The one message of a shared table."""

from functools import partial

from blackjack.bets import chip_values
from blackjack.rules import Move, Rules
from blackjack.view import Phase as RoundPhase
from bot.language import Language, phrase
from bot.play.gameplay import button_step
from bot.ui import hands, round_view
from bot.ui.components import (
    Colour,
    Component,
    Screen,
    Style,
    button,
    dotted,
    mention,
    relative_time,
    row,
    screen,
    sentences,
    text,
)
from bot.ui.hands import Faces
from cogs.coach.buttons import CoachButton
from cogs.guide.buttons import GuideButton
from cogs.tables.buttons import TableButton
from cogs.tables.service import seating
from cogs.tables.service.betting import Betting
from cogs.tables.service.playing import IDLE_SECONDS, SharedRound, TableState
from db.tables import News, TablePhase

_CHOOSERS_SHOWN = 5
_NEWS = {
    News.IDLED: phrase("This table closed after {minutes} minutes with no bet. `/table` opens a new one."),
    News.CLOSED: phrase("This table was closed. `/table` opens a new one."),
    News.CLOSED_WITH_BETS: phrase("This table was closed, and all bets were returned. `/table` opens a new one."),
    News.CHANGED: phrase("*The table's terms have changed.*"),
    News.CHANGED_WITH_BETS: phrase("*The table's terms have changed, and the bets that this affects were returned.*"),
    News.REMOVED_WITH_BET: phrase("*A player was removed from the table, and their bet was returned.*"),
}
_COMING = {
    News.CLOSED: phrase("*The table closes after this round.*"),
    News.CHANGED: phrase("*New terms start after this round.*"),
}


def _news(say: Language, news: News) -> str:
    return say(_NEWS[news], minutes=IDLE_SECONDS // 60)


def _player(say: Language, player_id: int | None) -> str:
    return say("A former player") if player_id is None else mention(player_id)


def table_screen(say: Language, state: TableState | None, faces: Faces) -> Screen:
    if state is None:
        return screen(text(_news(say, News.CLOSED)), colour=Colour.QUIET, private=False)
    colour = Colour.QUIET if state.phase is TablePhase.CLOSED else Colour.FELT
    return screen(*hands.fitted(partial(_parts, say, state), faces), colour=colour, private=False)


def moved_screen(say: Language) -> Screen:
    words = say("This table has moved further down the channel. `/table` brings it to the bottom.")
    return screen(text(words), colour=Colour.QUIET, private=False)


def hash_screen(say: Language, next_hash: str) -> Screen:
    return screen(
        text(
            say("### The table's next shuffle"),
            say("Its seed was fixed before any bet. This is the seed's SHA-256:"),
            f"`{next_hash}`",
            say("-# After the round, `/fair` gives its players the seed, to check against this."),
        )
    )


def _parts(say: Language, state: TableState, faces: Faces) -> list[Component | None]:
    shared = state.round
    if shared and state.phase is TablePhase.PLAYING:
        return _in_play(say, state, shared, faces)
    result = [_dealer(say, shared, faces), *_seats(say, shared, faces)] if shared else []
    if state.phase is not TablePhase.CLOSED:
        return [_heading(say, state.rules, ranked=state.ranked), *result, *_betting(say, state)]
    if shared and state.news is News.CLOSED:
        return [*result, text(_news(say, state.news)), row(_review_button(say, shared))]
    return [text(_news(say, state.news))]


def _heading(say: Language, rules: Rules, *, ranked: bool) -> Component:
    name = say("**{table} table**", table=hands.rules_name(say, rules))
    return text(
        name if ranked else dotted(name, say("unranked")),
        dotted(say("-# Bets {limits}", limits=hands.limits(say, rules)), hands.soft_17_rule(say, rules)),
    )


def _manage_button(say: Language, state: TableState) -> Component:
    return button(say.label("Manage"), TableButton.MANAGE.id(state.table_id))


def _review_button(say: Language, shared: SharedRound) -> Component:
    return button(say.label("Review"), CoachButton.REVIEW.id(shared.round_id))


def _dealer(say: Language, shared: SharedRound, faces: Faces) -> Component:
    return text(
        say(
            "### Dealer {cards} {total}",
            cards=hands.dealer_cards(shared.view, faces),
            total=hands.dealer_total(say, shared.view),
        )
    )


def _seats(say: Language, shared: SharedRound, faces: Faces) -> list[Component]:
    captions = []
    for index, (player_id, seat) in enumerate(zip(shared.player_ids, shared.view.seats, strict=True)):
        outcome = shared.view.outcome(seat)
        name = f"{_player(say, player_id)} · {say.chips(seat.spare + (outcome.returned if outcome else 0))}"
        # Translators: A tag on a seat whose player ran out of time.
        tags = [say("timed out")] if shared.timed_out[index] else []
        # Translators: A tag on a seat whose player was removed from the table, and so had to stand.
        tags += [say("removed")] if index in shared.removed_seats else []
        tags += [say("unranked")] if shared.ranked and index in shared.unranked_seats else []
        captions.append([name, *tags])
    return round_view.seats(say, shared.view, captions, faces)


def _in_play(say: Language, state: TableState, shared: SharedRound, faces: Faces) -> list[Component | None]:
    view, step, when = shared.view, button_step(shared.view), relative_time(state.deadline)

    def id_of(move: Move) -> str:
        return TableButton.MOVE.id(state.table_id, shared.round_id, step, move)

    if view.phase is RoundPhase.PLAY:
        prompt = say(
            # Translators: When the time runs out, the hand stands by itself.
            "**{player}, your turn.** Or you stand {when}.",
            player=_player(say, shared.player_ids[view.mover]),
            when=when,
        )
    else:
        asked = zip(shared.player_ids, view.seats, strict=True)
        waiting = say.series(_player(say, who) for who, seat in asked if seat.owes_insurance_answer)
        prompt = say("Waiting for {players}. Insurance is declined {when}.", players=waiting, when=when)
    hint_id = CoachButton.HINT.id(shared.round_id, step) if shared.hints else None
    return [
        _heading(say, view.rules, ranked=shared.ranked),
        _dealer(say, shared, faces),
        *_seats(say, shared, faces),
        text(
            say("**Insurance?** For half your bet, it pays 2:1 on a dealer blackjack.") if view.insuring else None,
            prompt,
            say(_COMING[state.news]) if state.news in _COMING else None,
            round_view.lesson(say, hints=shared.hints) if shared.lesson and not view.insuring else None,
        ),
        *round_view.move_rows(
            say, view, id_of, GuideButton.RULES.id(view.rules.spelling), hint_id, _manage_button(say, state)
        ),
    ]


def _betting_lines(say: Language, state: TableState) -> list[str]:
    placed, choosing, when = seating.placed(state.bets), seating.choosing(state.bets), relative_time(state.deadline)
    if placed:
        lines = [dotted(say("**Cards come** {when}", when=when), f"{len(placed)}/{state.seats}")]
    else:
        lines = [
            sentences(say("**Tap chips, then Place Bet.**"), say.plural("{count} seat", "{count} seats", state.seats)),
            say("-# With no bet, it closes {when}.", when=when),
        ]
    bets = [
        say("{player} bets **{amount}**", player=mention(bet.player_id), amount=say.chips(bet.amount)) for bet in placed
    ]
    bets += [
        # Translators: They have tapped chips, but not placed the bet.
        say("{player} is choosing: {amount}", player=mention(bet.player_id), amount=say.chips(bet.amount))
        for bet in choosing[:_CHOOSERS_SHOWN]
    ]
    if hidden := choosing[_CHOOSERS_SHOWN:]:
        bets.append(say("and {count} more", count=len(hidden)))
    lines += [" · ".join(bets)] if bets else []
    if state.ranked and not (state.server.allows(state.rules.min_bet) and state.server.allows(state.rules.max_bet)):
        limits = hands.limits(say, state.server.limited(state.rules))
        lines.append(say("-# Bets outside this server's limits, {limits}, are unranked.", limits=limits))
    lines += [
        say("{player} timed out twice running, and sits out this round.", player=mention(who))
        for who in state.sitting_out
    ]
    return [*lines, _news(say, state.news)] if state.news else lines


def _betting(say: Language, state: TableState) -> list[Component | None]:
    def bet_button(
        label: str, action: Betting, style: Style = Style.PLAIN, chip: int = 0, enabled: bool = True
    ) -> Component:
        return button(label, TableButton.BET.id(state.table_id, state.cycle, action, chip), style, enabled=enabled)

    return [
        row(
            _review_button(say, state.round) if state.round else None,
            # Translators: It shows the SHA-256 of the next shuffle's seed.
            button(
                say.label("Hash"), TableButton.HASH.id(state.next_hash)
            ),  # so the message itself carries the promise
            None if state.rules.preset else button(say.label("Rules"), GuideButton.RULES.id(state.rules.spelling)),
            _manage_button(say, state),
        ),
        text(*_betting_lines(say, state)),
        row(*[bet_button(say.chips(value), Betting.CHIP, chip=value) for value in chip_values(state.rules)]),
        row(
            bet_button(say.label("Max"), Betting.MAX),
            bet_button(say.label("Clear"), Betting.CLEAR),
            bet_button(say.label("Leave"), Betting.LEAVE),
        ),
        row(
            bet_button(say.label("Place Bet"), Betting.PLACE, Style.GO),
            bet_button(say.label("Same bet"), Betting.SAME, Style.GO) if state.cycle else None,
            # In the last row, where no move ever is, as it is often pressed just as the countdown deals.
            bet_button(say.label("Deal now"), Betting.DEAL, Style.PRIMARY, enabled=state.phase is TablePhase.BETTING),
        ),
    ]
