"""A round of the practice shoe, and the exact edge between rounds."""

from functools import partial

from blackjack.counting.drills import CountQuestion
from blackjack.counting.hi_lo import MAX_UNITS, face_up, units_for
from blackjack.counting.judging import Count, JudgedMove
from blackjack.counting.practice_shoe import PLAYER, ShoeView
from blackjack.view import RoundView
from bot.language import Language
from bot.ui import components as ui
from bot.ui import hands, round_view
from bot.ui.hands import Faces, move_name
from bot.ui.rules import full_table_line
from cogs.counting.screens import common
from cogs.counting.screens.common import control_id
from cogs.counting.screens.tray import tray_screen
from cogs.counting.service import EDGE_PER_COUNT, CountAction, Edge, Lesson
from db.counting import Step

_BETS_PER_ROW = 4


def shoe_screen(say: Language, lesson: Lesson, shoe: ShoeView, faces: Faces) -> ui.Screen:
    """Show the table. The dealer's cards and the player's come last, so that a phone shows them with the buttons."""
    playing = shoe.rounds[-1].view if shoe.playing else None
    rows = [
        round_view.move_row(say, playing, partial(control_id, lesson, CountAction.MOVE)) if playing else None,
        common.answer_row(say, lesson, shoe.question) if shoe.asking else None,
        *(_bet_rows(lesson) if shoe.betting else []),
        ui.row(
            ui.button(say.label("Exact edge"), control_id(lesson, CountAction.EDGE), enabled=shoe.betting),
            # Translators: It ends the shoe early.
            ui.button(
                say.label("End"), control_id(lesson, CountAction.END), enabled=shoe.betting and bool(shoe.rounds)
            ),
            common.menu_button(say),
        ),
    ]

    def around(decks_left: ui.Component | None) -> ui.Screen:
        def parts(faces: Faces) -> list[ui.Component | None]:
            remarks = [*_feedback(say, shoe), *_prompt(say, shoe)]
            return [
                None if shoe.rounds else common.heading(say, Step.SHOE),
                decks_left,
                _reminders(say, lesson, shoe),
                *_table(say, shoe, faces),
                ui.text(*remarks) if remarks else None,
                *rows,
            ]

        return ui.screen(*hands.fitted(parts, faces), colour=ui.Colour.COACH)

    if shoe.by_eye:
        screen = tray_screen(say, around, shoe.rules.decks, shoe.discarded)
        return screen._replace(with_picture=None) if lesson.compact else screen
    unseen = shoe.count.unseen
    told = say(
        "Unseen cards: {unseen}. Decks, to the nearest half: **{decks}**.",
        unseen=unseen,
        decks=common.decks(say, unseen),
    )
    return around(ui.text(told))


def _reminders(say: Language, lesson: Lesson, shoe: ShoeView) -> ui.Component | None:
    """Say which rules apply, and tell a player who has been away the count."""
    lines = [] if shoe.rounds else [f"-# {full_table_line(say, shoe.rules)}"]
    if shoe.by_eye:
        lines.append(f"-# {common.shoe_size(say, shoe.rules.decks)}")
    if lesson.resumed and shoe.rules != lesson.state.rules:
        lines += [common.next_rules_line(say, lesson), say("-# This shoe keeps its own rules until it ends.")]
    if lesson.resumed and not _was_just_answered(shoe):
        before = ui.signed(shoe.rounds[-1].before.running)
        lines.append(say("The running count before this round was **{count}**.", count=before))
    return ui.text(*lines) if lines else None


def _was_just_answered(shoe: ShoeView) -> bool:
    return shoe.question is not None and not shoe.asking


def _table(say: Language, shoe: ShoeView, faces: Faces) -> list[ui.Component]:
    """Lay out the latest round, with one line for each other seat. The working of a count takes its place."""
    if not shoe.rounds:
        return [ui.text(say("**This is a new shoe, so the count starts at 0.**"))]
    if shoe.question and _was_just_answered(shoe):
        return [ui.text(*count_feedback(say, shoe, shoe.question, faces))]
    view = shoe.rounds[-1].view
    others = [
        ui.dotted(say("Seat {number}", number=number), *[hands.spread(hand.cards, faces) for hand in seat.hands])
        for number, seat in enumerate(view.seats[:PLAYER], 1)
    ]
    dealer = ui.dotted(say("**Dealer**"), hands.dealer_total(say, view))
    return [
        ui.text(*others),
        ui.divider(),
        ui.text(f"### {hands.dealer_cards(view, faces)} {dealer}", *_own_lines(say, view, faces)),
    ]


def _own_lines(say: Language, view: RoundView, faces: Faces) -> list[str | None]:
    seat = view.seats[PLAYER]
    outcome, lines = view.outcome(seat), []
    for number, hand in enumerate(seat.hands):
        name = "▶" if len(seat.hands) > 1 and number == seat.active and not outcome else say("**You**")
        ending = hands.result_tag(say, outcome.hands[number].result) if outcome else ""
        lines.append(f"### {hands.spread(hand.cards, faces)} {ui.dotted(name, hands.hand_total(say, hand))}{ending}")
    net = say("net **{net}**", net=say.signed_chips(outcome.net)) if outcome else None
    stakes = ui.dotted(say("bet {bet}", bet=say.chips(seat.staked)), net)
    insurance = (
        hands.insurance_offer(say, view.rules, seat) if view.insuring else hands.insurance_in_play(say, view, seat)
    )
    return [*lines, f"-# {stakes}", None if outcome else insurance]


def _feedback(say: Language, shoe: ShoeView) -> list[str]:
    """Comment on the player's latest move or bet."""
    if not shoe.rounds or _was_just_answered(shoe):
        return []
    last = shoe.rounds[-1]
    if last.moves:
        return _move_feedback(say, last.moves[-1], by_eye=shoe.by_eye)
    if last.bet_followed:
        return []
    called_for = say("❌ **The count called for a bet of {units}.**", units=units_for(last.before.true))
    return [called_for, _true_count_line(say, last.before, by_eye=shoe.by_eye)]


def _move_feedback(say: Language, move: JudgedMove, *, by_eye: bool) -> list[str]:
    if move.passed and move.said is not move.right:
        taught = move_name(say, move.right)
        if move.favoured:
            why = say("-# The count alone says {best}, but the very cards that are left favour your move.", best=taught)
        else:
            why = say(
                "-# The tray was too close to call. With the decks rounded the other way, it is {best}.", best=taught
            )
        return [common.move_verdict(say, move.said, move.said), why]
    if move.passed and not move.deviates:
        return []
    if move.deviation is None:
        why = say("-# That is the chart's move, and none of the listed indices changes it.")
    else:
        why = f"{_true_count_line(say, move.count, by_eye=by_eye)} {common.deviation_rule(say, move.deviation)}"
    return [common.move_verdict(say, move.said, move.right), why]


def _true_count_line(say: Language, count: Count, *, by_eye: bool = False) -> str:
    if by_eye:  # the division would give away the decks for the next bet or move
        running, true = ui.signed(count.running), ui.signed(count.true)
        return say("-# The running count was {running}, and the true count {true}.", running=running, true=true)
    return say("-# True count: {working}", working=common.dividing(say, *count))


def count_feedback(say: Language, shoe: ShoeView, question: CountQuestion, faces: Faces) -> list[str]:
    """Grade an answer about the running count, and add up the cards seen since the question before it."""
    first = max((at + 1 for at, each in enumerate(shoe.rounds[:-1]) if each.question), default=0)
    batches = [tuple(face_up(each.view)) for each in shoe.rounds[first:]]
    return [common.verdict(say, question), *common.adding_up(say, shoe.rounds[first].before.running, batches, faces)]


def _prompt(say: Language, shoe: ShoeView) -> list[str]:
    lines = []
    if shoe.ended:
        lines.append(say("The cut card is out, so that was the last round."))
    if shoe.asking:
        lines.append(say("**What is the running count now?**"))
    elif shoe.betting:
        lines.append(say("**How many units do you bet?**"))
        if not (shoe.by_eye and shoe.rounds):  # a phone has no room for both this and the tray
            lines.append(f"-# {say(common.BET_RAMP)}")
    return lines


def _bet_rows(lesson: Lesson) -> list[ui.Component | None]:
    bets = [ui.button(str(units), control_id(lesson, CountAction.BET, units)) for units in range(1, MAX_UNITS + 1)]
    return [ui.row(*bets[first : first + _BETS_PER_ROW]) for first in range(0, MAX_UNITS, _BETS_PER_ROW)]


def _percent(say: Language, edge: float) -> str:
    return say.percent(round(edge, 2) + 0.0, "+.2f").replace("-", "−")


def edge_screen(say: Language, edge: Edge) -> ui.Screen:
    return ui.screen(
        ui.text(
            say("### Your edge on the next round"),
            say("Exact, from the cards that are left: **{exact}**", exact=_percent(say, edge.exact)),
            say("The count's estimate: **{estimate}**", estimate=_percent(say, edge.estimate)),
            None if edge.by_eye else _true_count_line(say, edge.shoe_count),
            say(
                "-# The estimate is {off_the_top} for a full shoe, plus {points} for each true count. The exact figure "
                "is for a lone player who makes every best move and never insures. Below zero, the house is ahead.",
                off_the_top=_percent(say, edge.off_the_top),
                points=say.number(EDGE_PER_COUNT, "g"),
            ),
        ),
        colour=ui.Colour.COACH,
    )
