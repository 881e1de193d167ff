"""The screen of a hint or of /advise, and the list of each move's value, which reviews also show."""

from blackjack.cards import Card
from blackjack.rules import Move
from blackjack.training.grading import Decision, Grade
from bot.language import ENGLISH, Language, phrase
from bot.ui import components as ui
from bot.ui.advice import chip_value, position_line, reason, total_held
from bot.ui.hands import Faces, move_name
from bot.ui.rules import full_table_line
from bot.ui.rules_of_thumb import is_as_good

GRADE_WORDS = {
    # Translators, for each: The grade of one decision, from good to bad.
    Grade.BEST: phrase("best", context="grade"),
    Grade.INACCURACY: phrase("inaccuracy", context="grade"),
    Grade.MISTAKE: phrase("mistake", context="grade"),
    Grade.BLUNDER: phrase("blunder", context="grade"),
}
_RANK_NAMES = {
    "A": phrase("ace", context="card"),
    "K": phrase("king", context="card"),
    "Q": phrase("queen", context="card"),
    "J": phrase("jack", context="card"),
    "T": "10",
}


def values_note(say: Language, decision: Decision) -> str | None:
    """Return a caveat about the moves' values, if they need one."""
    if Move.INSURE in decision.odds.ev:
        return say("These are for the side bet alone.")
    if decision.true_count is not None:
        return say("These are estimates for that total at that count.")
    return (
        None if decision.cards else say("A total is averaged over the hands that make it. Name the cards to be exact.")
    )


def _cards_in_words(say: Language, decision: Decision) -> str:
    """Say which cards were read, as a letter can mean one card in the player's language and another on its face."""

    def name(card: Card) -> str:
        return say(_RANK_NAMES.get(card[0], card[0]))

    hand = say.series(map(name, decision.cards)) or total_held(say, decision)
    return say("-# I read your hand as: {hand}. The dealer's card: {card}.", hand=hand, card=name(decision.upcard))


def move_values(say: Language, decision: Decision, chosen: Move | None = None) -> ui.Component:
    lines = []
    for move, value in sorted(decision.odds.ev.items(), key=lambda item: -item[1]):
        line = f"{move_name(say, move)} {chip_value(say, value * decision.bet)}"
        if move is decision.odds.best:
            line = ui.dotted(f"**{line}**", say(GRADE_WORDS[Grade.BEST]))
        elif is_as_good(decision.odds, move):
            # Translators: It marks a move that is so near the best that it is graded best too.
            line = ui.dotted(line, say("as good"))
        # Translators: It marks the move that the player made.
        lines.append(ui.dotted(line, say("your move")) if move is chosen else line)
    meaning = say("-# Expected value: the average chips won or lost on a bet of {bet}.", bet=say.chips(decision.bet))
    return ui.text(ui.listed(lines), ui.sentences(meaning, values_note(say, decision)))


def hint_screen(
    say: Language, decision: Decision, faces: Faces, *, hinted: bool, typed: bool = False, play_id: str = ""
) -> ui.Screen:
    """Show the best move and why. For a `typed` hand, also show the rules and the cards that were read.

    With a `play_id`, a button makes the move.
    """
    footers = [
        full_table_line(say, decision.position.rules) if typed else None,
        say("A hinted decision does not count towards your accuracy or skill.") if hinted else None,
    ]
    move = move_name(say, decision.odds.best)
    return ui.screen(
        ui.text(
            say("### Best move: {move}, by the index", move=move)
            if decision.index_play
            else say("### Best move: {move}", move=move),
            position_line(say, decision, faces),
            _cards_in_words(say, decision) if typed and say is not ENGLISH else None,
            reason(say, decision),
        ),
        move_values(say, decision),
        ui.text(*[f"-# {footer}" for footer in footers if footer]),
        ui.row(ui.button(move, play_id, ui.Style.GO) if play_id else None),
        colour=ui.Colour.COACH,
    )
