"""Hints, advice, reviews and the chart."""

from blackjack.cards import Card, total_of_points
from blackjack.chips import CHIP
from blackjack.rules import INSURANCE_MOVES, Move, Rules
from blackjack.solver.strategy import chart
from blackjack.training.grading import Decision, Grade, Graded, loss_of
from bot.language import ENGLISH, Language, phrase
from bot.ui import hands
from bot.ui.components import (
    Action,
    Colour,
    Component,
    Screen,
    button,
    divider,
    dotted,
    listed,
    picture,
    row,
    screen,
    sentences,
    signed,
    text,
)
from bot.ui.hands import Faces, move_name
from bot.ui.pictures.canvas import one_copy
from bot.ui.rules import full_table_line, rule_phrases
from bot.ui.rules_of_thumb import DOING, rule_of_thumb
from cogs.coach.pictures.chart import chart_png, wordless_chart_png
from cogs.coach.screens.spoken_chart import spoken_chart
from cogs.coach.service import Review
from db.columns import Played

# Each has its own shape, for those who cannot tell the colours apart.
GRADE_SYMBOLS = dict(zip(Grade, "🟩🟡🔶❌", strict=True))
_GRADE_WORDS = {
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


def chip_value(say: Language, tenths: float, *, sign: bool = True) -> str:
    """An expected value. Two decimals, as moves often differ by less than a tenth of a chip."""
    return say.number(round(tenths / CHIP, 2) + 0.0, "+,.2f" if sign else ",.2f").replace("-", "−")


def reason(say: Language, decision: Decision, played: Move | None = None) -> str:
    """Why the best move beats the one played, or else the next best: the rule of thumb, then the numbers."""
    odds, position = decision.odds, decision.position
    pays = position.rules.blackjack_pays
    if decision.true_count is not None:
        return _count_reason(say, decision, decision.true_count)
    if odds.best in INSURANCE_MOVES:
        return sentences(
            say("That is a blackjack, which pays {odds}.", odds=pays) if position.is_blackjack else None,
            _insurance_reason(say, decision),
        )
    if position.is_blackjack:
        return say("That is a blackjack, which pays {odds}, so there is nothing to decide.", odds=pays)
    if total_of_points(position.hand).points == 21:
        return say("A hand of 21 stands by itself, as no card can improve it.")
    yours, dealers = say.percent(100 * odds.bust_chance), say.percent(100 * odds.dealer_bust_chance)
    if odds.bust_chance:
        numbers = [
            say(
                "Another card busts you {yours} of the time and the dealer busts {dealers} of the time.",
                yours=yours,
                dealers=dealers,
            )
        ]
    else:
        numbers = [say("One more card cannot bust you and the dealer busts {dealers} of the time.", dealers=dealers)]
    if others := [move for move in odds.ev if move is not odds.best]:
        runner_up = played if played in others else max(others, key=odds.ev.__getitem__)
        margin = chip_value(say, loss_of(odds, runner_up) * decision.bet, sign=False)
        numbers.append(
            say(
                "On a bet of {bet}, {doing} beats {doing_otherwise} by {cost} chips.",
                bet=say.chips(decision.bet),
                doing=say(DOING[odds.best]),
                doing_otherwise=say(DOING[runner_up]),
                cost=margin,
            )
        )
    return sentences(rule_of_thumb(say, position, odds.best, played), *numbers)


def _count_reason(say: Language, decision: Decision, true_count: int) -> str:
    count, play = signed(true_count), decision.index_play
    if play is None:
        return say("The true count is {count}, and no index changes this play.", count=count)
    return sentences(
        say("The true count is {count}.", count=count),
        say(
            "The index is {index}: {move} from there up, and {below} below it.",
            index=signed(play.index),
            move=move_name(say, play.move),
            below=move_name(say, play.below),
        ),
    )


def _insurance_reason(say: Language, decision: Decision) -> str:
    chance = say.percent(100 * decision.odds.dealer_blackjack_chance, ".1f")
    if decision.odds.best is Move.INSURE:
        return say(
            "The usual rule is to refuse insurance, but the cards left are rich in tens. It pays off if the dealer's "
            "blackjack comes more than one time in three, and the chance is {chance}.",
            chance=chance,
        )
    return say(
        "Refuse insurance, however good your hand: it is a side bet at poor odds. It pays off if the dealer's "
        "blackjack comes more than one time in three, but the chance is {chance}.",
        chance=chance,
    )


def total_held(say: Language, decision: Decision) -> str:
    value = total_of_points(decision.position.hand)
    if decision.position.is_blackjack:
        return say("blackjack")
    return hands.points(say, value) if decision.cards or value.soft else say("hard {points}", points=value.points)


def position_line(say: Language, decision: Decision, faces: Faces) -> str:
    return sentences(
        hands.spread(decision.cards, faces),
        say("**{total}** against {card}", total=total_held(say, decision), card=faces[decision.upcard]),
    )


def values_note(say: Language, decision: Decision) -> str | None:
    """What a reader could mistake the values for."""
    if Move.INSURE in decision.odds.ev:
        return say("These are for the side bet alone.")
    if decision.true_count is not None:
        return say("These are estimates for that total at that count.")
    return (
        None if decision.cards else say("A total is averaged over the hands that make it. Name the cards to be exact.")
    )


def _cards_in_words(say: Language, decision: Decision) -> str:
    """A typed letter can mean one card in the player's language and another on the card's face."""

    def name(card: Card) -> str:
        return say(_RANK_NAMES.get(card[0], card[0]))

    hand = say.series(map(name, decision.cards)) or total_held(say, decision)
    return say("-# I read your hand as: {hand}. The dealer's card: {card}.", hand=hand, card=name(decision.upcard))


def _values(say: Language, decision: Decision, chosen: Move | None = None) -> Component:
    lines = []
    for move, value in sorted(decision.odds.ev.items(), key=lambda item: -item[1]):
        line = f"{move_name(say, move)} {chip_value(say, value * decision.bet)}"
        if move is decision.odds.best:
            line = dotted(f"**{line}**", say(_GRADE_WORDS[Grade.BEST]))
        # Translators: It marks the move that the player made.
        lines.append(dotted(line, say("your move")) if move is chosen else line)
    meaning = say("-# Expected value: the average chips won or lost on a bet of {bet}.", bet=say.chips(decision.bet))
    return text(listed(lines), sentences(meaning, values_note(say, decision)))


def hint_screen(say: Language, decision: Decision, faces: Faces, *, hinted: bool, typed: bool = False) -> Screen:
    """For a `typed` hand it also says what it read."""
    footers = [
        full_table_line(say, decision.position.rules) if typed else None,
        say("A hinted decision does not count towards your accuracy or skill.") if hinted else None,
    ]
    move = move_name(say, decision.odds.best)
    return screen(
        text(
            say("### Best move: {move}, by the index", move=move)
            if decision.index_play
            else say("### Best move: {move}", move=move),
            position_line(say, decision, faces),
            _cards_in_words(say, decision) if typed and say is not ENGLISH else None,
            reason(say, decision),
        ),
        _values(say, decision),
        text(*[f"-# {footer}" for footer in footers if footer]),
        colour=Colour.COACH,
    )


def review_screen(say: Language, review: Review, index: int, faces: Faces) -> Screen:
    index = min(index, len(review.graded) - 1)
    graded, count = review.graded[index], len(review.graded)
    move_and_grade = hands.captioned(say, move_name(say, graded.move), say(_GRADE_WORDS[graded.grade]))
    back = Action.REVIEW_PAGE.id(review.round_id, max(index - 1, 0), "back")
    on = Action.REVIEW_PAGE.id(review.round_id, index + 1, "on")
    paging = (
        button(say.label("Previous"), back, enabled=index > 0),
        button(say.label("Next"), on, enabled=index + 1 < count),
    )
    return screen(
        text(*_round_verdict(say, review)),
        divider(),
        text(
            say(
                "-# Round {round_id} · decision {number} of {total}",
                round_id=review.round_id,
                number=index + 1,
                total=count,
            ),
            f"**{GRADE_SYMBOLS[graded.grade]} {move_and_grade}**",
            position_line(say, graded.decision, faces),
            _verdict(say, graded, review.played[index]),
        ),
        text(reason(say, graded.decision, graded.move)),
        _values(say, graded.decision, graded.move),
        row(*paging if count > 1 else (), button(say.label("Check shuffle"), Action.VERIFY.id(review.round_id))),
        colour=Colour.COACH,
    )


def _round_verdict(say: Language, review: Review) -> tuple[str, str]:
    """Only a round with no error in it is put down to luck."""
    symbols = "".join(GRADE_SYMBOLS[each.grade] for each in review.graded)
    errors = [each for each in review.graded if each.grade is not Grade.BEST]
    net, amount = review.net, say.chips(abs(review.net))
    if not errors:
        if review.graded[-1].move is Move.SURRENDER and net < 0:
            words = say("You lost {amount}, and half the bet was the cheapest way out.", amount=amount)
        elif net < 0:
            words = say(
                "Every move was the right play, and it lost {amount} anyway: that was luck, not you.", amount=amount
            )
        elif net:
            words = say("Every move was the right play, and you won {amount}.", amount=amount)
        else:
            words = say("Every move was the right play, and you broke even.")
        return sentences(say("### Well played"), symbols), words
    worst = max(errors, key=lambda each: each.cost)
    number, move, total = review.graded.index(worst) + 1, move_name(say, worst.move), total_held(say, worst.decision)
    cost = chip_value(say, sum(each.cost for each in errors), sign=False)
    if len(errors) == 1:
        words = say(
            "Decision {number}, {move} on {total}, gave up {cost} chips on average.",
            number=number,
            move=move,
            total=total,
            cost=cost,
        )
    else:
        words = say(
            "Together, your errors gave up {cost} chips on average. Decision {number}, {move} on {total}, cost the "
            "most.",
            cost=cost,
            number=number,
            move=move,
            total=total,
        )
    heading = say.plural("### {count} move to improve", "### {count} moves to improve", len(errors))
    ending = (
        say("You won {amount}.", amount=amount)
        if net > 0
        else say("You lost {amount}.", amount=amount)
        if net
        else say("You broke even.")
    )
    return sentences(heading, symbols), sentences(ending, words)


def _verdict(say: Language, graded: Graded, played: Played) -> str:
    wrong = graded.grade is not Grade.BEST
    best, cost = move_name(say, graded.decision.odds.best), chip_value(say, graded.cost, sign=False)
    return sentences(
        say("{best} was better, by {cost} chips.", best=best, cost=cost) if wrong else say("The right play."),
        say("The wrong play won this time, but it costs you in the long run.") if wrong and graded.won > 0 else None,
        say("You had a hint.") if played.hinted else None,
        say("The clock made this move for you.") if played.timed_out and not played.removed else None,
        say("This move was made for you, as you were removed from the table.") if played.removed else None,
    )


def chart_screen(say: Language, rules: Rules) -> Screen:
    """Solves and draws, so it belongs on a worker."""
    solved = chart(rules)
    title, subtitle = say("{table} strategy", table=hands.rules_name(say, rules)), say.series(rule_phrases(say, rules))
    edge = say.percent(solved.edge_percent, ".3f")
    if say is ENGLISH:  # the font covers it, so a saved picture can say which game it is for
        png, legend = chart_png(solved, title, subtitle), None
    else:
        png = one_copy(wordless_chart_png(solved))
        legend = say(
            "-# The blocks are hard totals (#), soft totals (A+#) and pairs (#,#). H is hit, S stand, D double, P "
            "split and R surrender. A small letter is the move for when the first is not allowed."
        )
    return screen(
        text(
            f"### {title}",
            say("With the best play the house edge is **{edge}**, in your favour.", edge=edge)
            if solved.edge_percent < 0
            else say("With the best play the house edge is **{edge}**.", edge=edge),
            f"-# {hands.with_full_stop(say, subtitle)}",
            say("-# Find your hand on the left and the dealer's card along the top. `/advise` is exact for any cards."),
            legend,
        ),
        picture(
            "chart.png", say("{title}: the best move for each hand. The same chart follows in words.", title=title)
        ),
        text(
            say("**The chart in words.** A move in brackets is for when the first is not allowed."),
            *[f"-# {line}" for line in spoken_chart(say, solved)],
        ),
        colour=Colour.COACH,
        files=(("chart.png", png),),
    )
