"""What is played for each set of screenshots."""

import re

import click

import blackjack
from blackjack.counting.count_down import BATCHES
from blackjack.rules import CASINO, CLASSIC, SINGLE_DECK
from bot.host.demo import VIEWERS
from bot.language.time_zones import zone_name
from bot.ui.rules import choice_name
from cogs.counting.scoring import RIGHT_TO_PASS, RIGHT_TO_TYPE
from tools.screenshots.phone import Phone, pattern_of

_MAX_ROUNDS = 300
_LESSON_HALF_WAY = 7
_YOUR_TURN = "**{player}, your turn.** Or you stand {when}."


def _solo(phone: Phone) -> None:
    """Plays until it has split, doubled and taken insurance."""
    phone.command("deal")
    game = phone.message_with("Balance **{balance}**")
    phone.save(game, "picker")
    phone.press(game, "Place Bet")
    wanted = ["Take insurance", "Split", "Double"]
    for _ in range(_MAX_ROUNDS):
        while not phone.offers(game, "Deal again"):
            move = next(label for label in (*wanted, "No insurance", "Stand") if phone.offers(game, label))
            if move == "Take insurance":
                phone.save(game, "insurance")
            elif move == "Split":
                phone.press(game, "Hint")
                phone.save(game, "hint")
            phone.press(game, move)
            if move in wanted:
                wanted.remove(move)
                click.echo(f"Played: {move}")
            if move == "Split":
                phone.save(game, "round")
        if not wanted:
            phone.save(game, "result")
            phone.press(game, "Review")
            phone.save(phone.last, "review")
            return
        phone.press(game, "Deal again")
    raise click.ClickException(f"{_MAX_ROUNDS} rounds never offered {wanted}")


def _table(phone: Phone) -> None:
    phone.command("table")
    table = phone.message_with(phone.say.label("Manage"))
    for _ in range(_MAX_ROUNDS):
        for viewer, chip in zip(reversed(VIEWERS), ("25", "100", "50"), strict=True):
            phone.become(viewer)
            phone.press(table, chip)
            phone.press(table, "Place Bet")
        phone.press(table, "Deal now")
        phone.wait_for(table, "Stand", "Same bet")  # an insurance question is left to the timer
        if phone.offers(table, "Stand"):
            break
    phone.save(table, "table")
    while phone.offers(table, "Stand"):
        in_turn = re.search(pattern_of(phone.say(_YOUR_TURN)), table.inner_text())
        assert in_turn is not None
        phone.become(next(viewer for viewer in VIEWERS if f"@{viewer}" in in_turn[0]))
        phone.press(table, "Stand")
    phone.become(next(iter(VIEWERS)))
    phone.save(table, "table-result")
    for viewer, label in zip(reversed(VIEWERS), ("Same bet", "Same bet", "100"), strict=True):
        phone.become(viewer)
        phone.press(table, label)
    phone.save(table, "table-betting")
    phone.press(table, "Manage")
    phone.save(phone.last, "manage")
    phone.press(phone.last, "Close table")


def _tournament(phone: Phone) -> None:
    phone.command("tournament")
    phone.save(phone.last, "tournament-none")
    phone.press(phone.last, "New")
    phone.choose(phone.last, *[phone.say.plural("{count} hand", "{count} hands", count) for count in (20, 5)])
    phone.save(phone.last, "tournament-new")
    phone.press(phone.last, "Open")
    board = phone.message_with("Two titles: {trophy} **most chips** and {star} **best play**.")
    for viewer, chip in zip(reversed(VIEWERS), ("25", "100", "50"), strict=True):
        phone.become(viewer)
        phone.press(board, "Play")
        game = phone.message_with("Stack **{balance}**")
        phone.press(game, chip)
        phone.save(game, "tournament-bet")
        phone.press(game, "Place Bet")
        while move := phone.first_offered(game, "No insurance", "Stand", "Deal again"):
            if move == "Stand" and viewer == next(iter(VIEWERS)):
                phone.save(game, "tournament-hand")
            phone.press(game, move)
    phone.save(game, "tournament-done")
    phone.save(board, "tournament")
    phone.command("tournament")
    phone.save(phone.last, "tournament-list")
    phone.press(board, "Manage")
    panel = phone.last
    phone.save(panel, "tournament-manage")
    phone.press(panel, "End now")
    phone.save(panel, "tournament-end")
    phone.press(panel, "Yes, end it")
    result = phone.message_with("## Tournament result")
    phone.wait_for(result, "Rematch")
    phone.save(result, "tournament-result")
    phone.press(result, "My hands")
    phone.save(phone.last, "tournament-own")
    phone.press(result, "Manage")
    phone.press(phone.last, "Void the result")
    phone.save(phone.last, "tournament-void")


def _night(phone: Phone) -> None:
    phone.command("tournament name:Friday night starts:friday 20:00 lasts:three hours ping:Managers")
    draft = phone.last
    phone.save(draft, "night-zone")
    phone.choose(draft, phone.say("Choose a time zone", context="menu"), zone_name(phone.say, "Europe/Berlin"))
    phone.save(draft, "night-draft")
    phone.press(draft, "Post it")
    phone.save(phone.last, "night")
    phone.press(phone.last, "Sign up")
    phone.save(phone.last, "night-signed-up")
    phone.save(phone.message_with("Signed up: {players}"), "night-sheet")
    phone.command("tournament")
    phone.save(phone.last, "night-list")


def _duel(phone: Phone) -> None:
    phone.command("challenge second")
    phone.save(phone.last, "duel-challenge")
    duel = phone.message_with("The result comes once you both are done, or else {when}.")
    for viewer, chip, moves in (("second", "50", ("Double", "Stand")), ("you", "100", ("Stand",))):
        phone.become(viewer)
        phone.press(duel, "Play")
        game = phone.message_with("Stack **{balance}**")
        phone.press(game, chip)
        phone.press(game, "Place Bet")
        while move := phone.first_offered(game, "No insurance", *moves, "Deal again"):
            phone.press(game, move)
        if viewer == "second":
            phone.save(game, "duel-done")
            phone.save(duel, "duel-running")
    result = phone.message_with("Duels won: {record}")
    phone.wait_for(result, "Rematch")
    phone.save(result, "duel")
    phone.press(result, "Hand by hand")
    phone.save(phone.last, "duel-hands")
    phone.command("challenge")
    phone.save(phone.last, "duel-list")


def _seasons(phone: Phone) -> None:
    phone.command("deal 50")
    while move := phone.first_offered(phone.last, "No insurance", "Stand"):
        phone.press(phone.last, move)
    phone.command("settings")
    phone.save(phone.last, "settings")
    phone.press(phone.last, "Seasons")
    panel = phone.last
    phone.choose(panel, phone.say("Choose a channel", context="menu"), "casino")
    phone.press(panel, "New season")
    phone.save(panel, "season-new")
    phone.press(panel, "Yes, start it")
    phone.save(panel, "seasons")
    phone.command("leaderboard")
    board = phone.last
    phone.press(board, "Month")
    phone.save(board, "leaderboard-month")
    phone.press(board, "Season")
    phone.press(board, "Past")
    phone.save(board, "leaderboard-past")


def _guide(phone: Phone) -> None:
    for name in ("help", "rules", "settings"):
        phone.command(name)
        phone.save(phone.last, name)
    phone.command("rules")
    phone.press(phone.last, "Customise")
    phone.choose(phone.last, "3:2", "6:5")
    phone.save(phone.last, "customise")


def _practice(phone: Phone) -> None:
    for name in ("chart", "cards", "break", "break week", "history", "leaderboard", "fair", "privacy", "reset chips"):
        phone.command(name)
        phone.save(phone.last, name.replace(" ", "-"))
    phone.command("stats")
    stats = phone.message_with("### Your statistics")
    phone.save(stats, "stats")
    for label in ("Badges", "Share"):
        phone.press(stats, label)
        phone.save(phone.last, f"stats-{label.lower()}")
    for name, answers in (("train topic:pairs", 1), ("daily", 10)):
        phone.command(name)
        for _ in range(answers):
            phone.press(phone.last, "Hit")
        phone.save(phone.last, name.split()[0])
    phone.command("privacy")
    phone.press(phone.last, "Delete my data")
    phone.save(phone.last, "privacy-delete")


def _course(phone: Phone) -> None:
    """Goes through a sitting with nothing but Hit, so that the chart has cells of each status."""
    phone.command("train")
    phone.save(phone.last, "course-places")
    phone.press(phone.last, "I'm not sure")
    phone.press(phone.last, "Carry on")
    phone.save(phone.last, "course-lesson")
    for label in ("Start", "Hit"):
        phone.press(phone.last, label)
    phone.save(phone.last, "course-question")
    while not phone.offers(phone.last, "Carry on"):
        phone.press(phone.last, "Start" if phone.offers(phone.last, "Start") else "Hit")
    phone.save(phone.last, "course-score")
    phone.press(phone.last, "My chart")
    phone.save(phone.last, "course-chart")


def _best_answer(phone: Phone) -> str:
    if phone.offers(phone.last, "No insurance"):
        return "No insurance"
    upcard, *hand = phone.headline_cards(phone.last)
    values = blackjack.advise(" ".join(hand), upcard, table="casino").ev
    return next(
        label
        for move in sorted(values, key=values.__getitem__, reverse=True)
        if phone.offers(phone.last, label := move.capitalize())
    )


def _course_passed(phone: Phone) -> None:
    """Tests out of every lesson and passes the final test, as a player who has not begun the course."""
    phone.become("second")
    phone.command("train")
    phone.press(phone.last, "I'm not sure")
    lessons = 0
    while not phone.offers(phone.last, "Learn to count"):
        label = phone.first_offered(phone.last, "Test out", "Start", "Carry on") or _best_answer(phone)
        if label == "Test out" and (lessons := lessons + 1) == _LESSON_HALF_WAY:
            phone.command("train")
            phone.save(phone.last, "course-chart-half")
            label = "Carry on"
        phone.press(phone.last, label)
    phone.save(phone.last, "course-pass")
    phone.become(next(iter(VIEWERS)))


def _count_down(phone: Phone) -> None:
    phone.command("count step:5")
    for label in ("Start", *["Next"] * (BATCHES - 1)):
        phone.press(phone.last, label)
    phone.save(phone.last, "count-down")
    phone.press(phone.last, "Stop")
    phone.enter(phone.last, "0")
    phone.save(phone.last, "count-down-result")


def _decks_left(phone: Phone) -> None:
    """Answers from the picture's description, as with a screen reader, until the step is passed."""
    phone.command("count step:6")
    for number in range(RIGHT_TO_PASS):
        lesson = phone.last
        description = lesson.locator("img[alt*='%']").get_attribute("alt") or ""
        [full] = [int(each) for each in re.findall(r"\d+(?=\s?%)|(?<=%)\d+", description)]
        left = phone.say.number(round(12 * (1 - full / 100)) / 2, "g")
        if number in (0, RIGHT_TO_TYPE):
            phone.save(lesson, "count-tray-bare" if number else "count-tray")
        if number < RIGHT_TO_TYPE:
            phone.press_exactly(lesson, left)
        else:
            phone.enter(lesson, left)
        if not number:
            phone.save(lesson, "count-tray-answer")
        phone.press(lesson, "Next")


def _count(phone: Phone) -> None:
    phone.command("count")
    phone.save(phone.last, "count-steps")
    _count_down(phone)
    _decks_left(phone)
    phone.command("count step:4")
    shoe = phone.last
    phone.save(shoe, "count-shoe-new")
    for _ in range(_MAX_ROUNDS):
        if phone.offers(shoe, "New shoe"):
            break
        if phone.offers(shoe, "Enter answer"):
            phone.save(shoe, "count-shoe-asking")
            phone.enter(shoe, "2")
            if not phone.offers(shoe, "New shoe"):
                phone.save(shoe, "count-shoe-answered")
        elif move := phone.first_offered(shoe, "No insurance", "Split", "Stand"):
            phone.save(shoe, "count-shoe")
            phone.press(shoe, move)
        else:
            phone.save(shoe, "count-shoe-betting")
            phone.press_exactly(shoe, "1")
    phone.save(shoe, "count-report")


def _worth(phone: Phone) -> None:
    for name, rules in (("count-not-worth", SINGLE_DECK), ("count-worth", CASINO)):
        phone.command("count step:7")
        phone.choose(phone.last, choice_name(phone.say, CLASSIC.name), choice_name(phone.say, rules.name))
        phone.save(phone.last, "count-plan")
        phone.press(phone.last, "Work it out")
        phone.wait_for(phone.last, "Details")
        phone.save(phone.last, name)
    phone.press(phone.last, "Details")
    phone.save(phone.last, "count-worth-details")


SCENES = {
    "guide": _guide,
    "course": _course,
    "course-passed": _course_passed,
    "table": _table,
    "solo": _solo,
    "tournament": _tournament,
    "night": _night,
    "duel": _duel,
    "seasons": _seasons,
    "practice": _practice,
    "count": _count,
    "worth": _worth,
}
