"""A feature whose screen has a picture: /counter shows 0, and its button adds one."""

from collections import Counter
from functools import partial

from bot import metrics
from bot.client import BlackjackBot
from bot.cog import Cog, Responder, on_press, slash
from bot.ui import components as ui

# With what a careless multipart body would trip on.
PNG = b"\x89PNG\r\n\x1a\n\r\n--\r\n\r\n" + bytes(range(256)) * 100 + b"\r\n"


class CounterButton(ui.Action):
    MORE = "counter"


def _screen(count, picture=None, **options):
    more = ui.button("More", CounterButton.MORE.id(count + 1))
    return ui.screen(ui.text(f"Count {count}"), picture, ui.row(more), **options)


def pictured(count, private):
    return _screen(count, ui.picture("count.png", "The count"), private=private, files=(("count.png", PNG),))


def counter_screen(count, *, private=False):
    return _screen(count, private=private)._replace(with_picture=partial(pictured, count, private))


class CounterCog(Cog):
    @slash("Count", public=True)
    async def counter(self, responder: Responder, private: bool = False) -> None:
        await responder.show(counter_screen(0, private=private))

    @on_press(CounterButton.MORE)
    async def more(self, responder: Responder, count: int) -> None:
        await responder.replace(counter_screen(count))


def add_counter(monkeypatch):
    """Every bot that starts from now on has the feature."""
    load_features = BlackjackBot.load_features

    async def with_counter(bot):
        await load_features(bot)
        await CounterCog.setup(bot)

    monkeypatch.setattr(BlackjackBot, "load_features", with_counter)


def left_out():
    """How many pictures have been left out so far, by reason."""
    samples = metrics.PICTURES_LEFT_OUT.collect()[0].samples
    return Counter({each.labels["reason"]: each.value for each in samples if each.name.endswith("_total")})
