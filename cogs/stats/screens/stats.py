"""A player's statistics."""

from blackjack.cards import ACE
from blackjack.chips import CHIP
from blackjack.rules import Move
from blackjack.training.grading import Grade, Kind
from bot.language import Language, phrase
from bot.play import skill
from bot.play.grader import SKILL_MINIMUM
from bot.ui import components as ui
from bot.ui.advice import GRADE_SYMBOLS
from bot.ui.hands import captioned, upcard_words
from cogs.stats.buttons import StatsButton
from cogs.stats.pictures.bankroll import bankroll_png
from cogs.stats.screens.badges import summary
from cogs.stats.service import Stats, accuracy, is_provisional
from db.grades import Habit, ReportCard

_HABITS = {
    # Translators, for each: A costly habit, as an item of a list. {hand} is "16", "soft 18" or "a pair of 8s".
    Move.HIT: phrase("Hitting {hand} against {upcard}"),
    Move.STAND: phrase("Standing on {hand} against {upcard}"),
    Move.DOUBLE: phrase("Doubling {hand} against {upcard}"),
    Move.SPLIT: phrase("Splitting {hand} against {upcard}"),
    Move.SURRENDER: phrase("Surrendering {hand} against {upcard}"),
    Move.INSURE: phrase("Taking insurance"),
    Move.DECLINE: phrase("Declining insurance"),
}
# Translators, for each: How many decisions got this grade. The count can be any number, so "best: 12" may read better.
_GRADE_COUNTS = (
    phrase("{count} best"),
    phrase("{count} inaccurate"),
    phrase("{count} mistaken"),
    phrase("{count} blundered"),
)


def stats_screen(say: Language, stats: Stats) -> ui.Screen:
    """Show a player's statistics. It draws a picture, so run it on a worker."""
    tally = stats.tally
    buttons = ui.row(
        ui.button(say.label("Share"), StatsButton.SHARE.id(), ui.Style.PRIMARY),
        ui.button(say.label("Badges"), StatsButton.BADGES.id()),
    )
    if not tally.rounds:
        next_step = (
            say("Another {at_stake} are at stake.", at_stake=say.chips(stats.at_stake))
            if stats.at_stake
            else say("`/deal` starts one.")
        )
        words = ui.sentences(say.amount("You have finished 0 rounds and hold {chips} chips.", stats.balance), next_step)
        if not stats.badges.held:
            return ui.notice(words)
        skill_text = ui.text(*_skill_lines(say, stats.card)) if stats.card.losses else None
        return ui.screen(ui.text(words), skill_text, summary(say, stats.badges), buttons)
    losses = tally.rounds - tally.wins - tally.pushes
    expected = round(stats.card.expected)
    refills = say("Refills **{refills}**", refills=say.number(tally.refills)) if tally.refills else None
    first_round = tally.rounds - len(stats.actual) + 1
    graph = bankroll_png([net / CHIP for net in stats.actual], [net / CHIP for net in stats.expected], first_round, say)
    return ui.screen(
        ui.text(
            say("### Your statistics"),
            say(
                "Rounds **{rounds}** · Wins **{wins}** · Losses **{losses}**",
                rounds=say.number(tally.rounds),
                wins=say.number(tally.wins),
                losses=say.number(losses),
            ),
            say(
                "Pushes **{pushes}** · Blackjacks **{blackjacks}**",
                pushes=say.number(tally.pushes),
                blackjacks=say.number(tally.blackjacks),
            ),
            say(
                "Net **{net}** · Balance **{balance}**",
                net=say.signed_chips(tally.net),
                balance=say.chips(stats.balance),
            ),
            say("Another **{at_stake}** are at stake now.", at_stake=say.chips(stats.at_stake))
            if stats.at_stake
            else None,
            # Translators: The highest balance so far.
            ui.dotted(say("Peak **{peak}**", peak=say.chips(tally.peak)), refills),
            _streak(say, tally.streak),
            say(
                # Translators: The longest streaks of rounds.
                "Longest: {best_streak} won, {worst_streak} lost",
                best_streak=tally.best_streak,
                worst_streak=tally.worst_streak,
            ),
        ),
        ui.text(*_skill_lines(say, stats.card), *_error_lines(say, stats)),
        summary(say, stats.badges),
        ui.text(
            say("### Luck"),
            say("⬜ Your net is **{net}**.", net=say.signed_chips(tally.net)),
            say("🟨 The odds and your play were worth **{expected}**.", expected=say.signed_chips(expected)),
            say("🟦 Luck added **{luck}**.", luck=say.signed_chips(tally.net - expected)),
        ),
        ui.picture("bankroll.png", _graph_in_words(say, tally.rounds - first_round, tally.net, expected)),
        ui.text(
            say("-# Rounds run from left to right. The solid line is your net, and the dashed one is average luck.")
        ),
        buttons,
        files=(("bankroll.png", graph),),
    )


def _streak(say: Language, streak: int) -> str:
    if not streak:
        return say("Streak: none")
    # Translators: Rounds in a row.
    return say("Streak: {rounds} won", rounds=streak) if streak > 0 else say("Streak: {rounds} lost", rounds=-streak)


def _spoken(amount: int, *, up: str, down: str, level: str) -> str:
    """Choose a sentence by an amount's sign, as a screen reader may skip the sign itself."""
    return up if amount > 0 else down if amount else level


def _graph_in_words(say: Language, rounds: int, net: int, expected: int) -> str:
    return ui.sentences(
        say.plural("A line graph of your latest {count} round.", "A line graph of your latest {count} rounds.", rounds),
        _spoken(
            net,
            up=say.amount("You are up {chips} chips.", abs(net)),
            down=say.amount("You are down {chips} chips.", abs(net)),
            level=say("You are level."),
        ),
        _spoken(
            expected,
            up=say.amount("With average luck you would be up {chips} chips.", abs(expected)),
            down=say.amount("With average luck you would be down {chips} chips.", abs(expected)),
            level=say("With average luck you would be level."),
        ),
    )


def _skill_lines(say: Language, card: ReportCard) -> list[str]:
    if (score := skill.score_of(card.losses)) is None:
        return [say("### Skill"), say("No ranked decisions without a hint yet.")]
    basis = say.plural(
        "-# Perfect play scores 100. From your latest {count} decision without a hint.",
        "-# Perfect play scores 100. From your latest {count} decisions without a hint.",
        len(card.losses),
    )
    provisional = say("It is provisional until you have made {skill_minimum}.", skill_minimum=SKILL_MINIMUM)
    return [
        say("### Skill {skill} of 100", skill=say.number(score, "g")),
        ui.sentences(basis, provisional if is_provisional(card) else None),
    ]


def _error_lines(say: Language, stats: Stats) -> list[str]:
    card, lines = stats.card, []
    if (percent := accuracy(card)) is not None:
        counts = [
            f"{GRADE_SYMBOLS[grade]}\u00a0{say(_GRADE_COUNTS[grade], count=say.number(card.grades[grade]))}"
            for grade in Grade
            if card.grades[grade]
        ]
        lines += [say("🎯 Accuracy **{accuracy}**", accuracy=say.percent(percent)), ui.dotted(*counts)]
    if stats.habits:
        lines += [say("**Costliest habits** (errors have cost {chips} in all)", chips=say.chips(round(card.cost)))]
        lines.append(ui.listed(_habit(say, habit) for habit in stats.habits))
        lines.append(say("-# `/train` teaches the best play, and its topic “my mistakes” drills these."))
    return lines


def _habit(say: Language, habit: Habit) -> str:
    kind, value, upcard = habit.situation
    pair = say("a pair of aces") if value == ACE else say("a pair of {rank}s", rank=value)
    hand = {Kind.SOFT: say("soft {points}", points=value), Kind.PAIR: pair}.get(kind, value)
    doing = say(_HABITS[habit.move], hand=hand, upcard=upcard_words(say, upcard))
    times = say.plural("{count} time", "{count} times", habit.times)
    cost = say.amount("{chips} chips", round(habit.cost))
    return captioned(say, doing, say.series([times, cost]))
