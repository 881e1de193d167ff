"""/chart's list of the indices that /count teaches."""

from blackjack.counting.drills import TAUGHT
from blackjack.counting.indices import Play, indices
from blackjack.rules import Rules
from blackjack.training.grading import Kind
from bot.language import Language, phrase
from bot.ui import components as ui
from bot.ui.chart_layout import rank_label
from bot.ui.hands import move_name
from bot.ui.pictures.canvas import one_copy
from bot.ui.rules import full_table_line
from cogs.coach.pictures.indices import indices_png

_SPOKEN = {
    Kind.HARD: phrase("Hard {value} against {upcard}: {move} from {index}, else {below}."),
    Kind.SOFT: phrase("Soft {value} against {upcard}: {move} from {index}, else {below}."),
    Kind.PAIR: phrase("A pair of {value} against {upcard}: {move} from {index}, else {below}."),
    Kind.INSURANCE: phrase("Take insurance from {index}."),
}


def indices_screen(say: Language, rules: Rules) -> ui.Screen:
    """Show the indices for these rules. It solves and draws, so run it on a worker."""
    plays = indices(rules)[:TAUGHT]
    return ui.screen(
        ui.text(
            say("### Hi-Lo indices"),
            f"-# {full_table_line(say, rules)}",
            say(
                "The most valuable come first. Each row has your hand, the dealer's card, the move below the index, "
                "the index, and the move from that true count up."
            ),
            say("If a hand should surrender, its row for hit or stand is for when it cannot.")
            if rules.surrender
            else None,
        ),
        ui.picture("indices.png", say("The most valuable indices. The same list follows in words.")),
        ui.text(
            say(
                "-# H is hit, S stand, D double, P split and R surrender. \\* is any hand, where 2:1 takes insurance "
                "and x refuses it. `/count` teaches these. They do not apply to rounds for chips, which get a fresh "
                "shoe each."
            )
        ),
        ui.text(say("**The indices in words**"), *[f"-# {_spoken(say, play)}" for play in plays]),
        colour=ui.Colour.COACH,
        files=(("indices.png", one_copy(indices_png(plays))),),
    )


def _spoken(say: Language, play: Play) -> str:
    kind, value, upcard = play.situation
    return say(
        _SPOKEN[kind],
        value=rank_label(value),
        upcard=rank_label(upcard),
        move=move_name(say, play.move),
        below=move_name(say, play.below),
        index=ui.signed(play.index),
    )
