"""The time at Discord, learnt from what it sends, since the host's own clock may be wrong or be stepped."""

import re
import time
from typing import NamedTuple

import discord
import orjson

from bot.ui.components import Screen

DELAYED_AFTER = 2.0
_ANSWER_WITHIN = 3.0
_NUDGE = 0.05  # by which a small step of the host's clock wears off
_WRONG_BY = 3.0  # less may be only the time that a stamp took to reach us
_CODE_OR_TIME = re.compile(rb"```.*?```|<t:(\d+):")  # code can quote a player, and Discord shows it as typed


def clock() -> float:
    """The host's. Looked up at each call, so that a simulated Discord can move it."""
    return discord.utils.utcnow().timestamp()


def stamp_of(snowflake: int) -> float:
    """When Discord made an ID, in Unix seconds."""
    return ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1000


class ClockReading(NamedTuple):
    """The host's two clocks at one moment."""

    wall: float
    steady: float

    @classmethod
    def now(cls) -> "ClockReading":
        return cls(clock(), time.monotonic())


class DiscordClock:
    def __init__(self) -> None:
        self._set_to: tuple[float, ClockReading] | None = None
        self._first = float("inf")

    @property
    def is_set(self) -> bool:
        return self._set_to is not None

    def set(self, stamp: float) -> None:
        self._set_to = stamp, ClockReading.now()
        self._first = min(self._first, stamp)

    def is_before_start(self, stamp: float) -> bool:
        return stamp < self._first + 1  # the first stamp is a Date header, which is rounded down to a second

    def _now(self) -> float | None:
        if self._set_to is None:
            return None
        then, (wall, steady) = self._set_to
        # The steady clock misses the time that a machine is suspended.
        return then + max(clock() - wall, time.monotonic() - steady)

    def age(self, stamp: float) -> float:
        """How long ago Discord stamped something. It errs on the high side, where asking Discord settles it."""
        age = (self._now() or stamp) - stamp
        if age <= 0:
            self.set(stamp)
        return age

    def accepted(self, stamp: float, age: float) -> None:
        """Discord took an answer to something that seemed late. Within its limit, that may be the true age."""
        self.set(stamp if age > _ANSWER_WITHIN else (self._now() or stamp) - _NUDGE)

    def corrected(self, screen: Screen) -> Screen:
        """Its times are by the host's clock, and players count down to them by Discord's."""
        if (now := self._now()) is None or abs(lead := round(now - clock())) < _WRONG_BY:
            return screen

        def shifted(found: re.Match[bytes]) -> bytes:
            return b"<t:%d:" % (int(found[1]) + lead) if found[1] else found[0]

        return screen._replace(components=orjson.loads(_CODE_OR_TIME.sub(shifted, orjson.dumps(screen.components))))
