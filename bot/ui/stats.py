"""Statistics and a server's leaderboard."""

from blackjack.chips import CHIP, chips, signed_chips
from blackjack.coach.grading import Grade, Kind
from blackjack.rules import Move
from bot.services.wallet import Leaderboard, Stats
from bot.ui.coach import GRADE_SQUARES, upcard_words
from bot.ui.kit import Colour, Screen, counted, listed, mention, notice, picture, screen, text
from bot.ui.pictures.bankroll import bankroll_png
from db.grades import SKILL_MINIMUM, SKILL_WINDOW, Habit

_DOING = {
    Move.HIT: "Hitting",
    Move.STAND: "Standing on",
    Move.DOUBLE: "Doubling",
    Move.SPLIT: "Splitting",
    Move.SURRENDER: "Surrendering",
    Move.INSURE: "Taking insurance",
    Move.DECLINE: "Declining insurance",
}
_GRADE_PLURALS = ("best", "inaccurate", "mistaken", "blundered")
HONOUR = "Anyone can look a move up, so the skill and daily rankings rest on honour."


def stats_screen(stats: Stats) -> Screen:
    """Draws a picture, so it belongs on a worker."""
    tally = stats.tally
    if not tally.rounds:
        return notice(f"You have played 0 rounds and hold {chips(stats.balance)} chips. `/deal` starts one.")
    streak = f"{abs(tally.streak)} {'won' if tally.streak > 0 else 'lost'}" if tally.streak else "none"
    losses = tally.rounds - tally.wins - tally.pushes
    expected = round(stats.card.expected)
    luck = (
        f"The odds and your play were worth {signed_chips(expected)}. Luck added {signed_chips(tally.net - expected)}."
    )
    first_round = tally.rounds - len(stats.actual) + 1
    graph = bankroll_png([net / CHIP for net in stats.actual], [net / CHIP for net in stats.expected], first_round)
    return screen(
        text(
            "### Your statistics",
            f"Rounds **{tally.rounds:,}** · Wins **{tally.wins:,}** · Losses **{losses:,}**",
            f"Pushes **{tally.pushes:,}** · Blackjacks **{tally.blackjacks:,}**",
            f"Net **{signed_chips(tally.net)}** · Balance **{chips(stats.balance)}**",
            f"Peak **{chips(tally.peak)}**",
            f"Streak: {streak} · longest {tally.best_streak} won, {tally.worst_streak} lost",
        ),
        text(*_skill_lines(stats)),
        text("### Luck and skill", luck),
        picture("bankroll.png", f"Actual net beside expected net. {luck}"),
        files=(("bankroll.png", graph),),
    )


def _skill_lines(stats: Stats) -> list[str]:
    card = stats.card
    decisions = sum(card.grades)
    if decisions:
        lines = [
            f"### Accuracy {card.grades[Grade.BEST] / decisions:.0%}",
            *(f"{GRADE_SQUARES[grade]} {card.grades[grade]:,} {_GRADE_PLURALS[grade]}" for grade in Grade),
            f"-# Of {counted(decisions, 'decision')} made without a hint.",
        ]
    else:
        lines = ["### Accuracy", "No decisions made without a hint yet."]
    if card.skill is not None:
        lines.append(f"Skill: you give up {_skill(card.skill)} of a bet per decision.")
    if stats.habits:
        lines += [f"**Costliest habits** (errors have cost {chips(round(card.cost))} in all)"]
        lines.append(listed(map(_habit, stats.habits)))
        lines.append("-# `/train` drills your mistakes until they are gone.")
    return lines


def _habit(habit: Habit) -> str:
    kind, value, upcard = habit.situation
    hand = {
        Kind.HARD: f"{value}",
        Kind.SOFT: f"soft {value}",
        Kind.PAIR: f"a pair of {'ace' if value == 1 else value}s",
    }
    situation = "" if kind is Kind.INSURANCE else f" {hand[kind]} against {upcard_words(upcard)}"
    return f"{_DOING[habit.move]}{situation}: {counted(habit.times, 'time')}, {chips(round(habit.cost))} chips"


def _skill(loss: float) -> str:
    return f"{loss:.2%}"


def leaderboard_screen(board: Leaderboard) -> Screen:
    if not board.by_net:
        return notice("Nobody has finished a round in this server yet. `/deal` or `/table` starts one.")
    by_net = [f"{mention(row.player_id)} **{signed_chips(row.net)}**" for row in board.by_net]
    by_skill = [f"{mention(row.player_id)} **{_skill(row.skill or 0)}**" for row in board.by_skill]
    own = None
    if board.own:
        skill = "no skill rank yet" if board.own.skill is None else f"skill {_skill(board.own.skill)}"
        own = text(f"{mention(board.own.player_id)} has net {signed_chips(board.own.net)} here, and {skill}.")
    return screen(
        text(
            "### Net chips won in this server",
            listed(by_net, numbered=True),
            "-# Kept across resets, so going all in and resetting gains nothing.",
        ),
        text(
            "### Skill",
            listed(by_skill, numbered=True) or f"Nobody has made {SKILL_MINIMUM} decisions without a hint yet.",
            f"-# The share of a bet given up per decision, over the latest {SKILL_WINDOW} (at least {SKILL_MINIMUM}). "
            f"Lower is better. Hinted decisions do not count. {HONOUR}",
        ),
        own,
        colour=Colour.WON,
        private=False,
    )
