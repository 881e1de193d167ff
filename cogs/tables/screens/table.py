"""The one message of a shared table."""

from functools import partial

from blackjack.bets import chip_values
from blackjack.rules import Move, Rules
from bot.language import Language, phrase
from bot.play.gameplay import button_step
from bot.play.refusals import ALREADY_DECIDED
from bot.play.rules_policy import is_ranked
from bot.ui import components as ui
from bot.ui import hands, round_view
from bot.ui.badges import seat_remark
from bot.ui.hands import Faces
from cogs.coach.buttons import CoachButton
from cogs.guide.buttons import GuideButton
from cogs.tables.buttons import TableButton
from cogs.tables.service import seating
from cogs.tables.service.betting import Betting
from cogs.tables.service.playing import IDLE_SECONDS, SharedRound, TableState, timed_out
from db.tables import Table, TableNotice, TablePhase

_CHOOSERS_SHOWN = 5
_NOTICES = {
    TableNotice.IDLED: phrase("This table closed after {minutes} minutes with no bet. `/table` opens a new one."),
    TableNotice.CLOSED: phrase("This table was closed. `/table` opens a new one."),
    TableNotice.CLOSED_WITH_BETS: phrase(
        "This table was closed, and all bets were returned. `/table` opens a new one."
    ),
    TableNotice.CHANGED: phrase("*The table's terms have changed.*"),
    TableNotice.CHANGED_WITH_BETS: phrase(
        "*The table's terms have changed, and the bets that this affects were returned.*"
    ),
    TableNotice.REMOVED_WITH_BET: phrase("*A player was removed from the table, and their bet was returned.*"),
}
_NOTICES_IN_PLAY = {
    TableNotice.CLOSED: phrase("*The table closes after this round.*"),
    TableNotice.CHANGED: phrase("*New terms start after this round.*"),
}


def _notice(say: Language, notice: TableNotice) -> str:
    return say(_NOTICES[notice], minutes=IDLE_SECONDS // 60)


def _player(say: Language, player_id: int | None) -> str:
    return say("A former player") if player_id is None else ui.mention(player_id)


def table_screen(say: Language, state: TableState | None, faces: Faces) -> ui.Screen:
    if state is None:
        return ui.screen(ui.text(_notice(say, TableNotice.CLOSED)), colour=ui.Colour.QUIET, private=False)
    colour = ui.Colour.QUIET if state.table.phase is TablePhase.CLOSED else ui.Colour.FELT
    parts = hands.fitted(partial(_parts, say, state, False), faces)
    if sum(ui.text_length(part) for part in parts if part) > ui.MAX_TEXT:
        parts = hands.fitted(partial(_parts, say, state, True), faces)
    return ui.screen(*parts, colour=colour, private=False)


def moved_screen(say: Language) -> ui.Screen:
    words = say("This table has moved further down the channel. `/table` brings it to the bottom.")
    return ui.screen(ui.text(words), colour=ui.Colour.QUIET, private=False)


def hint_played_screen(say: Language, move: Move | None) -> ui.Screen:
    """Take the place of a hint whose button was pressed. `move` is None if that came too late."""
    if move is None:
        return ui.notice(say(ALREADY_DECIDED))
    return ui.notice(say("You chose **{move}**. The table shows what came of it.", move=hands.move_name(say, move)))


def hash_screen(say: Language, next_hash: str) -> ui.Screen:
    return ui.screen(
        ui.text(
            say("### The table's next shuffle"),
            say("Its seed was fixed before any bet. This is the seed's SHA-256:"),
            f"`{next_hash}`",
            say("-# After the round, `/fair` gives its players the seed, to check against this."),
        )
    )


def _parts(say: Language, state: TableState, brief: bool, faces: Faces) -> list[ui.Component | None]:
    table, shared = state.table, state.round
    if shared and table.phase is TablePhase.PLAYING:
        return _in_play(say, table, shared, faces)
    result = _dealer_and_seats(say, shared, faces, brief=brief) if shared else []
    if table.phase is not TablePhase.CLOSED:
        return [_heading(say, table.rules, ranked=is_ranked(table.rules, state.server)), *result, *_betting(say, state)]
    if shared and table.notice is TableNotice.CLOSED:
        return [*result, ui.text(_notice(say, table.notice)), ui.row(_review_button(say, shared))]
    return [ui.text(_notice(say, table.notice))]


def _heading(say: Language, rules: Rules, *, ranked: bool) -> ui.Component:
    name = say("**{table} table**", table=hands.rules_name(say, rules))
    return ui.text(
        name if ranked else ui.dotted(name, say("unranked")),
        ui.dotted(say("-# Bets {limits}", limits=hands.limits(say, rules)), hands.soft_17_rule(say, rules)),
    )


def _manage_button(say: Language, table: Table) -> ui.Component:
    return ui.button(say.label("Manage"), TableButton.MANAGE.id(table.id))


def _review_button(say: Language, shared: SharedRound) -> ui.Component:
    return ui.button(say.label("Review"), CoachButton.REVIEW.id(shared.round_id))


def _dealer_and_seats(say: Language, shared: SharedRound, faces: Faces, *, brief: bool = False) -> list[ui.Component]:
    view, captions = shared.view, []
    for stored, seat in zip(shared.seats, view.seats, strict=True):
        outcome = view.outcome(seat)
        name = f"{_player(say, stored.player_id)} · {say.chips(seat.spare + (outcome.returned if outcome else 0))}"
        # Translators: A tag on a seat whose player ran out of time.
        tags = [say("timed out")] if timed_out(stored) and stored.moves[-1].move is Move.STAND else []
        # Translators: A tag on a seat whose player was removed from the table, and so had to stand.
        tags += [say("removed")] if any(each.removed for each in stored.moves) else []
        tags += [say("unranked")] if shared.ranked and not stored.ranked else []
        tags += [seat_remark(say, stored.badges, brief=brief)] if stored.badges else []
        captions.append([name, *tags])
    cards, total = hands.dealer_cards(view, faces), hands.dealer_total(say, view)
    dealer = say("### Dealer {cards} {total}", cards=cards, total=total)
    return [ui.text(dealer), *round_view.seats(say, view, captions, faces)]


def _in_play(say: Language, table: Table, shared: SharedRound, faces: Faces) -> list[ui.Component | None]:
    view, step, when = shared.view, button_step(shared.view), ui.relative_time(table.deadline)

    def id_of(move: Move) -> str:
        return TableButton.MOVE.id(table.id, shared.round_id, step, move)

    if not view.insuring:
        player = _player(say, shared.seats[view.mover].player_id)
        # Translators: When the time runs out, the hand stands by itself.
        prompt = say("**{player}, your turn.** Or you stand {when}.", player=player, when=when)
    else:
        asked = zip(shared.seats, view.seats, strict=True)
        waiting = say.series(_player(say, stored.player_id) for stored, seat in asked if seat.owes_insurance_answer)
        prompt = say("Waiting for {players}. Insurance is declined {when}.", players=waiting, when=when)
    rules_id = GuideButton.RULES.id(view.rules.spelling)
    hint_id = CoachButton.HINT.id(shared.round_id, step) if shared.hints else None
    return [
        _heading(say, view.rules, ranked=shared.ranked),
        *_dealer_and_seats(say, shared, faces),
        ui.text(
            say("**Insurance?** For half your bet, it pays 2:1 on a dealer blackjack.") if view.insuring else None,
            prompt,
            say(_NOTICES_IN_PLAY[table.notice]) if table.notice in _NOTICES_IN_PLAY else None,
            round_view.lesson(say, hints=shared.hints) if shared.lesson and not view.insuring else None,
        ),
        *round_view.move_rows(say, view, id_of, rules_id, hint_id, _manage_button(say, table)),
    ]


def _betting_lines(say: Language, state: TableState) -> list[str]:
    table, server, when = state.table, state.server, ui.relative_time(state.table.deadline)
    placed, choosing = seating.placed_bets(state.bets), seating.unplaced_bets(state.bets)
    if placed:
        lines = [ui.dotted(say("**Cards come** {when}", when=when), f"{len(placed)}/{table.seats}")]
    else:
        lines = [
            ui.sentences(
                say("**Tap chips, then Place Bet.**"), say.plural("{count} seat", "{count} seats", table.seats)
            ),
            say("-# With no bet, it closes {when}.", when=when),
        ]
    bets = [
        say("{player} bets **{amount}**", player=ui.mention(bet.player_id), amount=say.chips(bet.amount))
        for bet in placed
    ]
    bets += [
        # Translators: They have tapped chips, but not placed the bet.
        say("{player} is choosing: {amount}", player=ui.mention(bet.player_id), amount=say.chips(bet.amount))
        for bet in choosing[:_CHOOSERS_SHOWN]
    ]
    if hidden := choosing[_CHOOSERS_SHOWN:]:
        bets.append(say("and {count} more", count=len(hidden)))
    lines += [" · ".join(bets)] if bets else []
    if is_ranked(table.rules, server) and not all(map(server.allows, (table.rules.min_bet, table.rules.max_bet))):
        limits = hands.limits(say, server.limited(table.rules))
        lines.append(say("-# Bets outside this server's limits, {limits}, are unranked.", limits=limits))
    lines += [
        say("{player} timed out twice running, and sits out this round.", player=ui.mention(who))
        for who in state.sitting_out
    ]
    return [*lines, _notice(say, table.notice)] if table.notice else lines


def _betting(say: Language, state: TableState) -> list[ui.Component | None]:
    table = state.table

    def bet_button(label: str, action: Betting, style: ui.Style = ui.Style.PLAIN, chip: int = 0) -> ui.Component:
        enabled = action is not Betting.DEAL or table.phase is TablePhase.BETTING
        return ui.button(label, TableButton.BET.id(table.id, table.next_round, action, chip), style, enabled=enabled)

    return [
        ui.row(
            _review_button(say, state.round) if state.round else None,
            # Translators: It shows the SHA-256 of the next shuffle's seed.
            ui.button(say.label("Hash"), TableButton.HASH.id(state.next_hash)),  # in the id, so the message records it
            None if table.rules.preset else ui.button(say.label("Rules"), GuideButton.RULES.id(table.rules.spelling)),
            _manage_button(say, table),
        ),
        ui.text(*_betting_lines(say, state)),
        ui.row(*[bet_button(say.chips(value), Betting.CHIP, chip=value) for value in chip_values(table.rules)]),
        ui.row(
            bet_button(say.label("Max"), Betting.MAX),
            bet_button(say.label("Clear"), Betting.CLEAR),
            bet_button(say.label("Leave"), Betting.LEAVE),
        ),
        ui.row(
            bet_button(say.label("Place Bet"), Betting.PLACE, ui.Style.GO),
            bet_button(say.label("Same bet"), Betting.SAME, ui.Style.GO) if table.next_round else None,
            # No move's button is ever in the last row, so a press just as the countdown deals makes no move.
            bet_button(say.label("Deal now"), Betting.DEAL, ui.Style.PRIMARY),
        ),
    ]
