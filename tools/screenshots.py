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

from bot.demo import VIEWERS

_MAX_ROUNDS = 300
_PAUSE_MS = 800


class Phone:
    def __init__(self, page: Page, folder: Path) -> None:
        self._page = page
        self._folder = folder

    @property
    def last(self) -> Locator:
        return self._page.locator("#channel-message-list article").last

    def message_with(self, words: str) -> Locator:
        return self._page.locator("#channel-message-list article").filter(has_text=words).last

    @contextmanager
    def _acting(self) -> Iterator[None]:
        with self._page.expect_response("**/api/action"):
            yield
        self._page.wait_for_timeout(_PAUSE_MS)
        expect(self._page.locator("#preview-app")).to_have_attribute("aria-busy", "false", timeout=30_000)

    def command(self, name: str) -> None:
        keyboard = self._page.keyboard
        self._page.locator("#channel-composer-input").click()
        keyboard.type(f"/{name}")
        self._page.locator("[role=option]:visible").filter(has_text=name).first.click()
        self._page.wait_for_timeout(_PAUSE_MS)
        keyboard.press("Escape")  # closes the list of options
        with self._acting():
            self._page.locator("#channel-composer").evaluate("form => form.requestSubmit()")

    def offers(self, message: Locator, label: str) -> bool:
        found = message.get_by_role("button", name=re.compile(f"^{label}"))
        return found.count() > 0 and found.first.is_enabled()

    def press(self, message: Locator, label: str) -> None:
        with self._acting():
            message.get_by_role("button", name=re.compile(rf"^{label}\b")).first.click()

    def wait_for(self, message: Locator, *labels: str) -> None:
        wanted = message.get_by_role("button", name=re.compile("|".join(labels)), disabled=False)
        expect(wanted.first).to_be_visible(timeout=180_000)

    def become(self, viewer: str) -> None:
        with self._acting():
            self._page.locator("#viewer-picker").select_option(label=viewer)

    def save(self, message: Locator, name: str) -> None:
        self._page.mouse.move(0, 0)
        self._page.wait_for_timeout(500)
        message.screenshot(path=self._folder / f"{name}.png")
        click.echo(f"Saved {name}.png")


def _solo(phone: Phone) -> None:
    """Plays until it has split, doubled and taken insurance."""
    phone.command("deal")
    game = phone.message_with("Balance")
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
                phone.save(phone.last, "hint")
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
    table = phone.message_with("a turn")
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
    phone.wait_for(table, "Same bet")  # and so is every turn
    phone.save(table, "table-result")


def _practice(phone: Phone) -> None:
    for name in ("chart", "stats", "history", "rules", "settings", "leaderboard", "fair", "privacy", "reset chips"):
        phone.command(name)
        phone.save(phone.last, name.replace(" ", "-"))
    for name, answers in (("train", 1), ("daily", 10)):
        phone.command(name)
        for _ in range(answers):
            phone.press(phone.last, "Hit")
        phone.save(phone.last, name)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="screenshots")
@click.option("--url", help="A demo that is already running.")
def main(folder: Path, url: str | None) -> None:
    """Save a picture of each screen into FOLDER. Needs chromium on the PATH."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        if url is None:
            command = [str(Path(sys.executable).with_name("blackjack-bot")), "demo", "--no-browser"]
            demo = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(demo.terminate)
            assert demo.stdout is not None
            url = demo.stdout.readline().split()[-1]
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 1300}, device_scale_factor=2)
        page.goto(url)
        page.wait_for_timeout(3 * _PAUSE_MS)
        phone = Phone(page, folder)
        stack.callback(page.screenshot, path=folder / "page.png")  # where it ended, or where it went wrong
        for scene in (_solo, _table, _practice):
            scene(phone)


if __name__ == "__main__":
    main()
