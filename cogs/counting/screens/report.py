"""The report on a finished practice shoe."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from blackjack.cards import is_natural
from blackjack.counting.hi_lo import units_for
from blackjack.counting.judging import JudgedMove
from blackjack.counting.practice_shoe import SeenRound, ShoeView
from bot.language import Language
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.hands import Faces, move_name
from bot.ui.rules import full_table_line
from cogs.counting.pictures.graph import count_png
from cogs.counting.screens import common
from cogs.counting.screens.common import control_id
from cogs.counting.screens.shoe import count_feedback
from cogs.counting.service import CountAction, Lesson
from db.counting import Step

_MISSES_LISTED = 8


def report_screen(say: Language, lesson: Lesson, shoe: ShoeView, faces: Faces) -> ui.Screen:
    """Report on a finished shoe. Where the graph cannot be sent, its description takes its place."""
    rounds, question = shoe.rounds, shoe.question
    counts, bets = [each.before.true for each in rounds], [each.units for each in rounds]
    has_new_rules = lesson.chose_rules or shoe.rules != lesson.state.rules
    description = say(
        "The true count by round, from {lowest} to {highest}, and bets of {smallest} to {largest}.",
        lowest=min(counts),
        highest=max(counts),
        smallest=min(bets),
        largest=max(bets),
    )

    def parts(graph: list[ui.Component], faces: Faces) -> list[ui.Component | None]:
        return [
            ui.text(*count_feedback(say, shoe, question, faces)) if question else None,
            ui.text(say("### The shoe is over"), f"-# {full_table_line(say, shoe.rules)}", *_result(say, shoe)),
            ui.text(_counts_kept(say, rounds), common.score_line(say, Step.SHOE, lesson.score)),
            ui.text(*_bets_made(say, rounds)),
            ui.text(*_plays_made(say, rounds, faces)),
            *graph,
            ui.text(common.next_rules_line(say, lesson)) if has_new_rules else None,
            ui.row(
                ui.button(say.label("New shoe"), control_id(lesson, CountAction.NEXT), ui.Style.GO),
                common.menu_button(say),
                common.open_button(say.label("Move on"), Step.WORTH, ui.Style.PRIMARY),
            ),
        ]

    def around(*graph: ui.Component) -> ui.Screen:
        return ui.screen(*hands.fitted(partial(parts, list(graph)), faces), colour=ui.Colour.COACH)

    def with_picture() -> ui.Screen:
        legend = say(
            "-# The white line is the true count before each round, on the left scale. The bars are your bets, "
            "on the right scale: blue where they followed the count, and hollow orange where they did not."
        )
        files = (("count.png", count_png(counts, bets, [each.bet_followed for each in rounds])),)
        return around(ui.picture("count.png", description), ui.text(legend))._replace(files=files)

    return around(ui.text(f"-# {description}"))._replace(with_picture=with_picture)


def _result(say: Language, shoe: ShoeView) -> list[str]:
    """Give the net result, and part it into what the moves gave up and the rest."""
    play, luck = say.chips(shoe.given_up), say.signed_chips(shoe.net + shoe.given_up)
    return [
        say("Rounds: {rounds}. Net units: **{net}**.", rounds=len(shoe.rounds), net=say.signed_chips(shoe.net)),
        say("**Play:** your moves gave up {units}, against the best for the cards that were left.", units=play),
        # Translators: The part of the net result that the moves do not explain.
        say("**Luck:** the rest, {units}, which includes the table's own edge.", units=luck),
    ]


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
    if due := [move for move in moves if move.deviates and (move.said is move.right or move.missed)]:
        lines.append(
            say("**Deviations:** you made {right} of {total}.", right=sum(move.passed for move in due), total=len(due))
        )
    elif not any(move.deviates for move in moves):
        lines.append(say("**Deviations:** the count called for none."))
    if missed := sorted([move for move in moves if move.missed], key=lambda move: not move.deviates):
        # Translators: Deviations is the name of a step.
        lines.append(say("These moves went against an index, and come back in Deviations:"))
        lines.append(ui.listed(_miss(say, move, faces) for move in missed[:_MISSES_LISTED]))
    return lines


def _miss(say: Language, move: JudgedMove, faces: Faces) -> str:
    total = hands.total_words(say, move.cards, blackjack=is_natural(move.cards))
    return say(
        "With {total} against {card} at {true_count}, the right play was **{best}**, not {move}.",
        total=total,
        card=faces[move.upcard],
        true_count=ui.signed(move.count.true),
        best=move_name(say, move.right),
        move=move_name(say, move.said),
    )
