"""The one message of a solo round, around a picture of the table or with compact cards."""

from functools import partial

from blackjack.cards import POINTS
from blackjack.payout import Outcome
from blackjack.rules import Move
from blackjack.training.grading import Decision
from blackjack.view import RoundView
from bot.language import Language
from bot.ui import components as ui
from bot.ui import hands, round_view
from bot.ui.advice import chip_value, reason
from bot.ui.hands import Faces
from cogs.coach.buttons import CoachButton
from cogs.guide.buttons import GuideButton
from cogs.solo.buttons import SoloButton
from cogs.solo.screens import result
from cogs.solo.screens.purse import PurseText, purse_text
from cogs.solo.service import SoloRound
from db.looks import Cards


def round_screen(say: Language, state: SoloRound, faces: Faces, default: Cards = Cards.COMPACT) -> ui.Screen:
    """Show a round with compact cards. Unless the player or else the host chose those, it offers the picture too."""
    view = state.view
    outcome, purse = view.outcome(view.seats[0]), purse_text(state.status, say, state, view.rules)
    header = ui.text(
        purse.header,
        f"*{say(state.note)}*" if state.note else None,
        round_view.lesson(say, hints=state.hints) if state.lesson else None,
    )
    words, rows = (
        (result.lines(say, state, purse, outcome), result.rows(say, state, purse))
        if outcome
        else (_decision_lines(say, state, purse), _decision_rows(say, state))
    )

    def parts(faces: Faces) -> list[ui.Component | None]:
        cards = [round_view.dealer(say, view, faces), *round_view.lone_seat(say, view, outcome, faces)]
        return [header, *cards, ui.text(*words), *rows]

    fitting = hands.fitted(parts, faces) if len(view.seats[0].hands) > 1 else parts(faces)  # one hand always fits
    compact = ui.screen(*fitting, colour=_colour(outcome), private=state.private)
    if (state.look.cards or default) is Cards.COMPACT:
        return compact
    return compact._replace(with_picture=partial(_with_picture, say, state, header, words, rows))


def _with_picture(
    say: Language, state: SoloRound, header: ui.Component, words: list[str | None], rows: list[ui.Component | None]
) -> ui.Screen:
    """Lay a round out around its picture. There is no container, whose padding would shrink it on a phone."""
    view = state.view
    picture, files = round_view.table_picture(say, view, state.look)
    # An open round has a heading as a result does, so that the buttons below stay where they are.
    heading = None if view.finished or state.hint else f"### {_situation(say, view)}"
    parts = [
        header,
        picture,
        ui.text(heading, *words, *[f"-# {line}" for line in round_view.in_words(say, view)]),
        *rows,
    ]
    return ui.Screen([part for part in parts if part], state.private, files)


def _colour(outcome: Outcome | None) -> ui.Colour:
    if outcome is None:
        return ui.Colour.FELT
    return ui.Colour.WON if outcome.net > 0 else ui.Colour.LOST if outcome.net else ui.Colour.QUIET


def _situation(say: Language, view: RoundView) -> str:
    seat = view.seats[0]
    return say.capital(
        say(
            # Translators: The heading of an open round, such as "Soft 17 against 6".
            "{hand} against {upcard}",
            hand=hands.hand_total(say, seat.hands[seat.deciding]),
            upcard=hands.upcard_words(say, POINTS[view.dealer[0]]),
        )
    )


def _decision_lines(say: Language, state: SoloRound, purse: PurseText) -> list[str | None]:
    view, seat = state.view, state.view.seats[0]
    return [
        *(_hint_lines(say, state.hint) if state.hint else ()),
        ui.dotted(say("At stake {staked}", staked=say.chips(seat.staked)), purse.funds),
        hands.insurance_in_play(say, view, seat) or result.why_no_insurance(say, view),
        hands.insurance_offer(say, view.rules, seat) if view.insuring else None,
    ]


def _hint_lines(say: Language, hint: Decision) -> list[str]:
    ranked = sorted(hint.odds.ev.items(), key=lambda item: -item[1])
    values = ui.dotted(*[f"{hands.move_name(say, move)} {chip_value(say, ev * hint.bet)}" for move, ev in ranked])
    return [
        say("### Best move: {move}", move=hands.move_name(say, hint.odds.best)),
        reason(say, hint),
        # Translators: {values} is each move with the chips that it wins or loses.
        say("-# On average: {values}. A hinted move does not count for skill.", values=values),
    ]


def _decision_rows(say: Language, state: SoloRound) -> list[ui.Component | None]:
    view, step = state.view, state.view.step
    # A hint shifts the buttons under the finger that asked for it. New ids keep a double tap off them.
    start, end = SoloButton.MOVE.id(state.round_id, step), ":1" if state.hint else ""

    def id_of(move: Move) -> str:
        return f"{start}:{move}{end}"

    rules_id = GuideButton.RULES.id(view.rules.spelling)
    hint_id = CoachButton.HINT.id(state.round_id, step) if state.hints else None
    return round_view.move_rows(say, view, id_of, rules_id, hint_id, best=state.hint.odds.best if state.hint else None)
