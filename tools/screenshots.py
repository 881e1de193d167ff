"""Plays the demo in Chromium at phone width, on its real shuffle, and saves a picture of each screen."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click
from playwright.sync_api import Locator, Page, expect, sync_playwright

from blackjack.counting.count_down import BATCHES
from bot.host.demo import VIEWERS
from bot.language import ENGLISH, Language
from bot.language.catalogue import PLACEHOLDER, language_named
from bot.language.language import BUTTON
from cogs.counting.scoring import RIGHT_TO_PASS, RIGHT_TO_TYPE

_MAX_ROUNDS = 300
_PAUSE_MS = 800
_YOUR_TURN = "**{player}, your turn.** Or you stand {when}."
_CUT_OFF = """message => [...message.querySelectorAll("button")].filter(button =>
    button.getBoundingClientRect().right > message.getBoundingClientRect().right ||
    [button, ...button.querySelectorAll("*")].some(part => part.clientWidth && part.scrollWidth > part.clientWidth)
).map(button => button.innerText)"""


def _pattern(text: str) -> str:
    """For an entry of a catalogue, as the page shows it."""
    parts = PLACEHOLDER.split(re.sub(r"^-?#+ |\*", "", text))[::2]
    return ".*".join(r"\s".join(map(re.escape, re.split(r"\s", part))) for part in parts)


class Phone:
    """It is told what to do in English, whatever the language on the page."""

    def __init__(self, page: Page, folder: Path, say: Language) -> None:
        self.say = say
        self._page = page
        self._folder = folder
        self._viewer = next(iter(VIEWERS))

    @property
    def last(self) -> Locator:
        return self._page.locator("#channel-message-list article").last

    def message_with(self, english: str) -> Locator:
        words = re.compile(_pattern(self.say(english)))
        return self._page.locator("#channel-message-list article").filter(has_text=words).last

    def _button(self, *labels: str) -> re.Pattern[str]:
        """By the first words of its label."""
        if self.say is ENGLISH:
            return re.compile(rf"^({'|'.join(labels)})\b")
        known = {english: text for (context, english), text in self.say.texts.items() if context.startswith(BUTTON)}
        whole = [min([each for each in known if each.startswith(label)], key=len, default=label) for label in labels]
        return re.compile(f"^({'|'.join(_pattern(known.get(each, each)) for each in whole)})$")

    @contextmanager
    def _acting(self) -> Iterator[None]:
        with self._page.expect_response("**/api/action"):
            yield
        self._page.wait_for_timeout(_PAUSE_MS)
        expect(self._page.locator("#preview-app")).to_have_attribute("aria-busy", "false", timeout=30_000)

    def command(self, line: str) -> None:
        self._page.locator("#channel-composer-input").fill(f"/{line}")
        with self._acting():
            self._page.keyboard.press("Enter")

    def choose(self, message: Locator, shown: str, option: str) -> None:
        message.get_by_role("combobox").filter(has_text=shown).click()
        with self._acting():
            self._page.get_by_role("option", name=option).click()

    def offers(self, message: Locator, label: str) -> bool:
        found = message.get_by_role("button", name=self._button(label))
        return found.count() > 0 and found.first.is_enabled()

    def press(self, message: Locator, label: str) -> None:
        with self._acting():
            message.get_by_role("button", name=self._button(label)).first.click()

    def press_exactly(self, message: Locator, shown: str) -> None:
        with self._acting():
            message.get_by_role("button", name=shown, exact=True).click()

    def enter(self, message: Locator, answer: str) -> None:
        """Open /count's form, and send it."""
        self.press(message, "Enter answer")
        form = self._page.get_by_role("dialog")
        form.get_by_role("textbox").fill(answer)
        with self._acting():
            form.get_by_role("button", name="Submit").click()

    def wait_for(self, message: Locator, *labels: str) -> None:
        wanted = message.get_by_role("button", name=self._button(*labels), disabled=False)
        expect(wanted.first).to_be_visible(timeout=180_000)

    def become(self, viewer: str) -> None:
        if viewer != self._viewer:
            with self._acting():
                self._page.locator("#viewer-picker").select_option(label=viewer)
        self._viewer = viewer

    def save(self, message: Locator, name: str) -> None:
        self._page.mouse.move(0, 0)
        self._page.wait_for_timeout(500)
        message.screenshot(path=self._folder / f"{name}.png")
        box = message.bounding_box()
        click.echo(f"Saved {name}.png, {box['height'] if box else 0:.0f} px tall")
        for label in message.evaluate(_CUT_OFF):
            click.echo(f"  Cut off: {label}")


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
        in_turn = re.search(_pattern(phone.say(_YOUR_TURN)), table.inner_text())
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
        while move := next((each for each in ("No insurance", "Stand", "Deal again") if phone.offers(game, each)), ""):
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
        elif move := next((each for each in ("No insurance", "Split", "Stand") if phone.offers(shoe, each)), ""):
            phone.save(shoe, "count-shoe")
            phone.press(shoe, move)
        else:
            phone.save(shoe, "count-shoe-betting")
            phone.press_exactly(shoe, "1")
    phone.save(shoe, "count-report")


SCENES = {
    "guide": _guide,
    "course": _course,
    "table": _table,
    "solo": _solo,
    "tournament": _tournament,
    "practice": _practice,
    "count": _count,
}


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="screenshots")
@click.option("--url", help="A demo that is already running.")
@click.option("--only", multiple=True, type=click.Choice(list(SCENES)), help="Play this scene alone.")
@click.option("--language", "say", metavar="LOCALE", default="en-US", type=language_named, help="Such as de or pt-BR.")
@click.option("--width", default=390, show_default=True, help="Of the phone, in pixels.")
def main(folder: Path, url: str | None, only: tuple[str, ...], say: Language, width: int) -> None:
    """Save a picture of each screen into FOLDER. Needs chromium on the PATH."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        if url is None:
            program = Path(sys.executable).with_name("blackjack-bot")
            command = [str(program), "demo", "--no-browser", "--language", say.code]
            demo = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(demo.terminate)
            assert demo.stdout is not None
            url = demo.stdout.readline().split()[-1]
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": width, "height": 1300}, device_scale_factor=2)
        page.goto(url)
        page.wait_for_timeout(3 * _PAUSE_MS)
        phone = Phone(page, folder, say)
        stack.callback(page.screenshot, path=folder / "page.png")  # where it ended, or where it went wrong
        for scene in only or SCENES:
            SCENES[scene](phone)


if __name__ == "__main__":
    main()
