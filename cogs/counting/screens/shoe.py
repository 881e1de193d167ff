"""The last step of /count: a round of the practice shoe, the exact edge between rounds, and the report."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from blackjack.cards import is_natural
from blackjack.counting.drills import CountQuestion
from blackjack.counting.hi_lo import MAX_UNITS, face_up, units_for
from blackjack.counting.practice_shoe import PLAYER, Count, JudgedMove, SeenRound, ShoeView
from blackjack.view import RoundView
from bot.language import Language
from bot.ui import components as ui
from bot.ui import hands, round_view
from bot.ui.hands import Faces, move_name
from bot.ui.rules import full_table_line
from cogs.counting.pictures import count_png
from cogs.counting.screens import common
from cogs.counting.screens.common import control_id
from cogs.counting.service import EDGE_PER_COUNT, CountAction, Edge, Lesson
from db.counting import Step

_BETS_PER_ROW = 4
_MISSES_LISTED = 8


def shoe_screen(say: Language, lesson: Lesson, shoe: ShoeView, faces: Faces) -> ui.Screen:
    view = shoe.rounds[-1].view if shoe.rounds else None
    id_of = partial(control_id, lesson, CountAction.MOVE)

    def parts(faces: Faces) -> list[ui.Component | None]:
        return [
            common.heading(say, Step.SHOE),
            *(_round(say, view, faces) if view else [ui.text(f"-# {full_table_line(say, shoe.rules)}")]),
            ui.text(*_feedback(say, lesson, shoe, faces), *_prompt(say, shoe)),
            round_view.move_row(say, view, id_of) if view and not view.finished else None,
            common.answer_row(lesson, shoe.question),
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

    return ui.screen(*hands.fitted(parts, faces), colour=ui.Colour.COACH)


def _round(say: Language, view: RoundView, faces: Faces) -> list[ui.Component | None]:
    captions = [*[[say("Seat {number}", number=number + 1)] for number in range(PLAYER)], [say("**You**")]]
    return [
        round_view.dealer(say, view, faces),
        *round_view.seats(say, view, captions, faces),
        ui.text(hands.insurance_offer(say, view.rules, view.seats[PLAYER])) if view.insuring else None,
    ]


def _feedback(say: Language, lesson: Lesson, shoe: ShoeView, faces: Faces) -> list[str]:
    """Comment on the player's latest answer, move or bet."""
    if not shoe.rounds:
        return [say("**This is a new shoe, so the count starts at 0.**")]
    last, lines = shoe.rounds[-1], []
    if shoe.question and not shoe.asking:
        return _count_feedback(say, shoe, shoe.question, faces)
    if lesson.resumed:
        lines.append(say("The running count before this round was **{count}**.", count=ui.signed(last.before.running)))
        if shoe.rules != lesson.state.rules:
            lines.append(say("This shoe keeps its rules. End it to start one with the new ones."))
    if last.moves:
        move = last.moves[-1]
        if not move.passed or move.deviates:
            lines += [common.move_verdict(say, move.said, move.right), _explain_move(say, move)]
    elif not last.bet_followed:
        lines += [
            say("❌ **The count called for a bet of {units}.**", units=units_for(last.before.true)),
            _true_count_line(say, last.before),
        ]
    return lines


def _explain_move(say: Language, move: JudgedMove) -> str:
    if move.deviation is None:
        return say("-# That is the chart's move, and none of the listed indices changes it.")
    return f"{_true_count_line(say, move.count)} {common.deviation_rule(say, move.deviation)}"


def _true_count_line(say: Language, count: Count) -> str:
    return say("-# True count: {working}", working=common.dividing(say, *count))


def _count_feedback(say: Language, shoe: ShoeView, question: CountQuestion, faces: Faces) -> list[str]:
    """Grade an answer about the running count, and add up the cards seen since the question before it."""
    first = max((at + 1 for at, each in enumerate(shoe.rounds[:-1]) if each.question), default=0)
    batches = [tuple(face_up(each.view)) for each in shoe.rounds[first:]]
    return [common.verdict(say, question), *common.adding_up(say, shoe.rounds[first].before.running, batches, faces)]


def _prompt(say: Language, shoe: ShoeView) -> list[str]:
    lines = [
        say(
            "Unseen cards: {unseen}. Decks, to the nearest half: **{decks}**.",
            unseen=shoe.count.unseen,
            decks=common.decks(say, shoe.count.unseen),
        )
    ]
    if shoe.ended:
        lines.append(say("The cut card is out, so that was the last round."))
    if shoe.asking:
        lines.append(say("**What is the running count now?**"))
    elif shoe.betting:
        lines.append(say("**How many units do you bet?**"))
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
            _true_count_line(say, edge.shoe_count),
            say(
                "-# The estimate is {off_the_top} for a full shoe, plus {points} for each true count. The exact figure "
                "is for a lone player who makes every best move and never insures. Below zero, the house is ahead.",
                off_the_top=_percent(say, edge.off_the_top),
                points=say.number(EDGE_PER_COUNT, "g"),
            ),
        ),
        colour=ui.Colour.COACH,
    )


def report_screen(say: Language, lesson: Lesson, shoe: ShoeView, faces: Faces) -> ui.Screen:
    """Report on a finished shoe. It draws a picture, so run it on a worker."""
    rounds, question = shoe.rounds, shoe.question
    counts, bets = [each.before.true for each in rounds], [each.units for each in rounds]
    graph = count_png(counts, bets, [each.bet_followed for each in rounds])
    description = say(
        "The true count by round, from {lowest} to {highest}, and bets of {smallest} to {largest}.",
        lowest=min(counts),
        highest=max(counts),
        smallest=min(bets),
        largest=max(bets),
    )

    def parts(faces: Faces) -> list[ui.Component | None]:
        return [
            ui.text(*_count_feedback(say, shoe, question, faces)) if question else None,
            ui.text(
                say("### The shoe is over"),
                f"-# {full_table_line(say, shoe.rules)}",
                say(
                    "Rounds: {rounds}. Net units: {net}, which is mostly luck.",
                    rounds=len(rounds),
                    net=say.signed_chips(shoe.net),
                ),
            ),
            ui.text(_counts_kept(say, rounds), common.score_line(say, Step.SHOE, lesson.score)),
            ui.text(*_bets_made(say, rounds)),
            ui.text(*_plays_made(say, rounds, faces)),
            ui.picture("count.png", description),
            ui.text(
                say(
                    "-# The white line is the true count before each round, on the left scale. The bars are your bets, "
                    "on the right scale: blue where they followed the count, and hollow orange where they did not."
                )
            ),
            common.answer_row(lesson, question),
            ui.row(
                ui.button(say.label("New shoe"), control_id(lesson, CountAction.NEXT), ui.Style.GO),
                common.menu_button(say),
            ),
        ]

    return ui.screen(*hands.fitted(parts, faces), colour=ui.Colour.COACH, files=(("count.png", graph),))


def _counts_kept(say: Language, rounds: Sequence[SeenRound]) -> str:
    errors = [abs(asked.said - asked.right) for each in rounds if (asked := each.question) and asked.said is not None]
    if not errors:
        return say("**Count:** the shoe ended before you were asked.")
    score = say("**Count:** {right} of {total} right.", right=errors.count(0), total=len(errors))
    return ui.sentences(score, say("At worst you were off by {error}.", error=max(errors)) if any(errors) else None)


def _bets_made(say: Language, rounds: Sequence[SeenRound]) -> list[str]:
    lines = [
        say(
            "**Bets:** {right} of {total} followed the count.",
            right=sum(each.bet_followed for each in rounds),
            total=len(rounds),
        )
    ]
    if good := [each.units for each in rounds if units_for(each.before.true) > 1]:
        lines.append(say("-# At +2 or more, your average bet was {units}.", units=say.number(fmean(good), ".1f")))
    if poor := [each.units for each in rounds if units_for(each.before.true) == 1]:
        lines.append(say("-# Below +2, your average bet was {units}.", units=say.number(fmean(poor), ".1f")))
    return lines


def _plays_made(say: Language, rounds: Sequence[SeenRound], faces: Faces) -> list[str]:
    moves = [move for each in rounds for move in each.moves]
    lines = [say("**Moves:** {right} of {total} right.", right=sum(move.passed for move in moves), total=len(moves))]
    if due := [move for move in moves if move.deviates]:
        lines.append(
            say("**Deviations:** you made {right} of {total}.", right=sum(move.passed for move in due), total=len(due))
        )
    else:
        lines.append(say("**Deviations:** the count called for none."))
    if missed := sorted([move for move in moves if move.missed], key=lambda move: not move.deviates):
        lines.append(say("These moves went against an index, and come back in step 3:"))
        lines.append(ui.listed(_miss(say, move, faces) for move in missed[:_MISSES_LISTED]))
    return lines


def _miss(say: Language, move: JudgedMove, faces: Faces) -> str:
    total = hands.total_words(say, move.cards, blackjack=is_natural(move.cards))
    return say(
        "With {total} against {card} at {true_count}, the play was **{best}**, not {move}.",
        total=total,
        card=faces[move.upcard],
        true_count=ui.signed(move.count.true),
        best=move_name(say, move.right),
        move=move_name(say, move.said),
    )
