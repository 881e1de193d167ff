"""Every kind of screen, for the doctor to post and the tests to check.

Each feature's `samples.py` plays its real use cases on one throwaway database, in alphabetical order. The coach's
leaves a finished round there for those after it.
"""

import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Concatenate, NamedTuple

from bot import features
from bot.language import ENGLISH, Language
from bot.play import Invoker
from bot.play.refusals import NOT_YOURS, Refusal
from bot.ui import errors
from bot.ui.components import Screen
from bot.ui.hands import TEXT_FACES, Faces
from bot.workers import Worker
from db.connection import open_database, sqlite_url
from db.database import Database, P

PLAYER = SERVER = 10**17  # as long as a real ID
INVOKER = Invoker(PLAYER, SERVER, channel_id=SERVER)
MANAGER = INVOKER._replace(manager=True)


class Sample(NamedTuple):
    name: str  # the feature and the function that made it, such as solo.round_screen
    screen: Screen
    redraw: Callable[[Language], Screen | None]


class Gallery:
    """What a feature's `show_all` plays with, and where it puts its screens."""

    def __init__(self, database: Database, worker: Worker, faces: Faces) -> None:
        self.database, self.worker, self.faces = database, worker, faces
        self.read, self.write = database.read, database.write
        self.samples: list[Sample] = []

    def show(self, make: Callable[Concatenate[Language, P], Screen | None], *args: P.args, **kwargs: P.kwargs) -> None:
        """Add the screen that a function makes from these arguments, which follow the language."""
        screen = make(ENGLISH, *args, **kwargs)
        assert screen is not None
        name = f"{make.__module__.split('.')[1]}.{make.__name__}"
        self.samples.append(Sample(name, screen, lambda say: make(say, *args, **kwargs)))


@asynccontextmanager
async def throwaway_database() -> AsyncIterator[Database]:
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(sqlite_url(Path(folder, "throwaway.db"))) as database:
            yield database


async def all_samples(faces: Faces = TEXT_FACES) -> list[Sample]:
    """Return a sample of every screen. The cards are really shuffled, so they differ from one call to the next."""
    async with throwaway_database() as database:
        with closing(Worker("gallery")) as worker:
            gallery = Gallery(database, worker, faces)
            for module in features.modules("samples"):
                await module.show_all(gallery)
    gallery.show(errors.explain, Refusal(NOT_YOURS))
    gallery.show(errors.fault, PLAYER)
    gallery.show(errors.database_trouble)
    return gallery.samples
