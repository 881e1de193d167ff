"""Hints, advice, reviews and the chart."""

from functools import lru_cache

from blackjack.cards import ACE, total
from blackjack.chips import CHIP, chips
from blackjack.coach.grading import Decision, Grade, Graded
from blackjack.coach.strategy import chart
from blackjack.rules import INSURANCE_MOVES, Move, Rules
from bot.services.coaching import Review
from bot.ui import hands
from bot.ui.hands import MOVE_LABELS, Faces
from bot.ui.kit import Action, Colour, Component, Screen, button, divider, listed, picture, row, screen, text
from bot.ui.pictures.chart import chart_png
from db.columns import Played

GRADE_SQUARES = dict(zip(Grade, "🟩🟨🟧🟥", strict=True))


def upcard_words(value: int) -> str:
    return "an ace" if value == ACE else str(value)


def chip_value(tenths: float, *, sign: bool = True) -> str:
    """An expected value. Two decimals, as moves often differ by less than a tenth of a chip."""
    return format(round(tenths / CHIP, 2) + 0.0, "+,.2f" if sign else ",.2f").replace("-", "−")


def reason(decision: Decision) -> str:
    """One sentence on why the best move is best."""
    odds = decision.odds
    if odds.best in INSURANCE_MOVES:
        link = "and" if odds.best is Move.INSURE else "but"
        return (
            f"Insurance pays off when the dealer has blackjack more than 33.3% of the time, {link} the chance is "
            f"{odds.dealer_blackjack_chance:.1%}."
        )
    if decision.position.is_blackjack:
        return "That is a blackjack, which pays 3:2, so there is nothing to decide."
    ours = (
        f"another card busts you {odds.bust_chance:.0%} of the time"
        if odds.bust_chance
        else "one more card cannot bust you"
    )
    theirs = f"the dealer busts {odds.dealer_bust_chance:.0%} of the time"
    conclusion = {
        Move.HIT: "a card is worth more than waiting" if not odds.bust_chance else "the risk is better than waiting",
        Move.STAND: "you do best to keep what you have",
        Move.DOUBLE: "one card at twice the bet earns the most",
        Move.SPLIT: f"two new hands do better than one {total(decision.cards)}",
        Move.SURRENDER: "playing on would lose more than half the bet on average",
    }[odds.best]
    return f"{ours.capitalize()} and {theirs}, so {conclusion}."


def position_line(decision: Decision, faces: Faces) -> str:
    return f"{hands.spread(decision.cards, faces)} **{total(decision.cards)}** against {faces[decision.upcard]}"


def _values(decision: Decision, chosen: Move | None = None) -> Component:
    lines = []
    for move, value in sorted(decision.odds.ev.items(), key=lambda item: -item[1]):
        line = f"{MOVE_LABELS[move]} {chip_value(value * decision.bet)}"
        lines.append(
            f"{f'**{line}** · best' if move is decision.odds.best else line}{' · your move' * (move is chosen)}"
        )
    return text(listed(lines), f"-# Expected value: the average chips won or lost on a bet of {chips(decision.bet)}.")


def hint_screen(decision: Decision, faces: Faces, *, hinted: bool) -> Screen:
    footer = (
        "A hinted decision does not count towards your accuracy or skill."
        if hinted
        else hands.table_line(decision.position.rules)
    )
    return screen(
        text(
            f"### Best move: {MOVE_LABELS[decision.odds.best]}",
            position_line(decision, faces),
            reason(decision),
        ),
        _values(decision),
        text(f"-# {footer}"),
        colour=Colour.COACH,
    )


def review_screen(review: Review, index: int, faces: Faces) -> Screen:
    index = min(index, len(review.graded) - 1)
    graded, count = review.graded[index], len(review.graded)
    cost = sum(each.cost for each in review.graded)
    squares = "".join(GRADE_SQUARES[each.grade] for each in review.graded)
    return screen(
        text(
            f"-# Round {review.round_id} · decision {index + 1} of {count}",
            f"### {GRADE_SQUARES[graded.grade]} {MOVE_LABELS[graded.move]}: {graded.grade.name.lower()}",
            position_line(graded.decision, faces),
            _verdict(graded, review.played[index]),
        ),
        text(reason(graded.decision)),
        _values(graded.decision, graded.move),
        divider(),
        text(f"This round: {squares} · {chip_value(cost, sign=False)} chips given up"),
        row(
            button("Previous", Action.REVIEW_PAGE.id(review.round_id, max(index - 1, 0), "back"), enabled=index > 0)
            if count > 1
            else None,
            button("Next", Action.REVIEW_PAGE.id(review.round_id, index + 1, "on"), enabled=index + 1 < count)
            if count > 1
            else None,
            button("Check shuffle", Action.VERIFY.id(review.round_id)),
        ),
        colour=Colour.COACH,
    )


def _verdict(graded: Graded, played: Played) -> str:
    if graded.grade is Grade.BEST and graded.move is Move.SURRENDER:
        words = "The right play: half the bet was the cheapest way out."
    elif graded.grade is Grade.BEST:
        words = "The right play, and it lost anyway: that was luck, not you." if graded.won < 0 else "The right play."
    else:
        words = f"{MOVE_LABELS[graded.decision.odds.best]} was better, by {chip_value(graded.cost, sign=False)} chips."
        words += " The wrong play won this time, but it costs you in the long run." * (graded.won > 0)
    return words + " You had a hint." * played.hinted + " The clock made this move for you." * played.timed_out


@lru_cache(maxsize=8)
def chart_screen(rules: Rules) -> Screen:
    """Solves and draws, so it belongs on a worker."""
    solved = chart(rules)
    title = f"{hands.table_name(rules.name)} strategy"
    subtitle = f"{rules.decks} decks, {hands.soft_17_rule(rules)}"
    return screen(
        text(
            f"### {title}",
            f"{subtitle}. With the best play the house edge is **{solved.edge_percent:.3f}%**.",
            "-# Find your hand on the left and the dealer's card along the top. `/advise` is exact for any cards.",
        ),
        picture("chart.png", f"The best move for each hand against each dealer's card. {title}, {subtitle}."),
        colour=Colour.COACH,
        files=(("chart.png", chart_png(solved, title, subtitle)),),
    )
