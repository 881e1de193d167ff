"""Types, presses and takes pictures on the demo's page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from playwright.sync_api import Locator, Page, expect

from blackjack.cards import Card
from bot.chat.card_emojis import NAMES
from bot.host.demo import VIEWERS
from bot.language import ENGLISH, Language
from bot.language.catalogue import PLACEHOLDER
from bot.language.language import BUTTON

PAUSE_MS = 800
_CUT_OFF = """message => [...message.querySelectorAll("button")].filter(button =>
    button.getBoundingClientRect().right > message.getBoundingClientRect().right ||
    [button, ...button.querySelectorAll("*")].some(part => part.clientWidth && part.scrollWidth > part.clientWidth)
).map(button => button.innerText)"""


def pattern_of(text: str) -> str:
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
        words = re.compile(pattern_of(self.say(english)))
        return self._page.locator("#channel-message-list article").filter(has_text=words).last

    def _button(self, *labels: str) -> re.Pattern[str]:
        """By the first words of its label."""
        if self.say is ENGLISH:
            return re.compile(rf"^({'|'.join(labels)})\b")
        known = {english: text for (context, english), text in self.say.texts.items() if context.startswith(BUTTON)}
        whole = [min([each for each in known if each.startswith(label)], key=len, default=label) for label in labels]
        return re.compile(f"^({'|'.join(pattern_of(known.get(each, each)) for each in whole)})$")

    @contextmanager
    def _acting(self) -> Iterator[None]:
        with self._page.expect_response("**/api/action"):
            yield
        self._page.wait_for_timeout(PAUSE_MS)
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
        return message.get_by_role("button", name=self._button(label), disabled=False).count() > 0

    def first_offered(self, message: Locator, *labels: str) -> str | None:
        return next((label for label in labels if self.offers(message, label)), None)

    def headline_cards(self, message: Locator) -> list[Card]:
        """The face-up cards that are shown large, as a question's are."""
        names = [each.get_attribute("alt") or "" for each in message.locator("h1 img").all()]
        return [card for name in names for card, known in NAMES.items() if card and known == name.strip(":")]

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
        self._page.evaluate("document.activeElement.blur()")  # or a toolbar covers the message's corner
        self._page.wait_for_timeout(500)
        message.screenshot(path=self._folder / f"{name}.png")
        box = message.bounding_box()
        click.echo(f"Saved {name}.png, {box['height'] if box else 0:.0f} px tall")
        for label in message.evaluate(_CUT_OFF):
            click.echo(f"  Cut off: {label}")
