"""Estimates the time at Discord from what it sends, since the host's own clock may be wrong or may jump."""

import re
import time
from typing import NamedTuple

import discord
import orjson

from bot.ui.components import Screen

DELAYED_AFTER = 2.0
_ANSWER_WITHIN = 3.0
_NUDGE = 0.05  # taken off the estimate at each such answer, so that a small jump of the host's clock wears off
_WRONG_BY = 3.0  # a smaller gap may be only the time that a timestamp took to reach us
_DRIFT = 0.01  # how fast the steady clock may gain on Discord's
_CODE_OR_TIME = re.compile(rb"```.*?```|<t:(\d+):")  # code can quote a player, and Discord shows it as typed


def clock() -> float:
    """Return the host's time in Unix seconds. It asks discord.py, so that a simulated Discord can move it."""
    return discord.utils.utcnow().timestamp()


def stamp_of(snowflake: int) -> float:
    """Return when Discord made an ID, in Unix seconds."""
    return ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1000


class ClockReading(NamedTuple):
    """The host's wall clock and its monotonic (steady) clock, read at one moment."""

    wall: float
    steady: float

    @classmethod
    def now(cls) -> "ClockReading":
        return cls(clock(), time.monotonic())


class DiscordClock:
    def __init__(self) -> None:
        self._set_to: tuple[float, ClockReading] | None = None
        self._first = float("inf")
        self.steady_to_discord, self._last_arrival = float("-inf"), 0.0

    @property
    def is_set(self) -> bool:
        return self._set_to is not None

    def set(self, stamp: float) -> None:
        """Take one of Discord's timestamps as the time now."""
        self._set_to = stamp, ClockReading.now()
        self._first = min(self._first, stamp)

    def is_before_start(self, stamp: float) -> bool:
        """Say whether Discord stamped something before this process first heard from it."""
        return stamp < self._first + 1  # the first stamp is a Date header, which is rounded down to a second

    def _now(self) -> float | None:
        if self._set_to is None:
            return None
        then, (wall, steady) = self._set_to
        # The steady clock misses the time that a machine is suspended.
        return then + max(clock() - wall, time.monotonic() - steady)

    def age(self, stamp: float) -> float:
        """Return how many seconds ago Discord stamped something. It errs high, as a caller can ask Discord."""
        age = (self._now() or stamp) - stamp
        if age <= 0:
            self.set(stamp)
        return age

    def arrived(self, stamp: float) -> None:
        """Learn from an interaction how the steady clock differs from Discord's. The quickest shows it best."""
        now = time.monotonic()
        earlier = self.steady_to_discord - _DRIFT * (now - self._last_arrival)
        self.steady_to_discord, self._last_arrival = max(earlier, stamp - now), now

    def waited(self, stamp: float) -> float:
        """Return how long ago an interaction was sent. Unlike `age` it errs low, and soon forgets a clock's drift."""
        return time.monotonic() + self.steady_to_discord - stamp

    def accepted(self, stamp: float, age: float) -> None:
        """Set our estimate back, as Discord has accepted an answer to an interaction that seemed late."""
        self.set(stamp if age > _ANSWER_WITHIN else (self._now() or stamp) - _NUDGE)

    def corrected(self, screen: Screen) -> Screen:
        """Shift a screen's timestamps from the host's clock to Discord's, by which players count down."""
        if (now := self._now()) is None or abs(lead := round(now - clock())) < _WRONG_BY:
            return screen

        def shifted(found: re.Match[bytes]) -> bytes:
            return b"<t:%d:" % (int(found[1]) + lead) if found[1] else found[0]

        return screen._replace(components=orjson.loads(_CODE_OR_TIME.sub(shifted, orjson.dumps(screen.components))))
