import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from bot.language import Language
from bot.language.catalogue import language_named
from tools.screenshots.phone import PAUSE_MS, Phone
from tools.screenshots.scenes import SCENES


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
        page = browser.new_page(viewport={"width": width, "height": 1800}, device_scale_factor=2)
        page.goto(url)
        page.wait_for_timeout(3 * PAUSE_MS)
        phone = Phone(page, folder, say)
        stack.callback(page.screenshot, path=folder / "page.png")  # where it ended, or where it went wrong
        for scene in only or SCENES:
            SCENES[scene](phone)


if __name__ == "__main__":
    main()
