"""Sends every edit, so that each message ends on its latest screen. What is not a reply waits in a paced queue."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from http import HTTPStatus
from math import ceil
from typing import NamedTuple, TypeVar

import discord
from cachetools import TTLCache

from bot import metrics
from bot.background import Tasks
from bot.chat.discord_clock import DiscordClock
from bot.chat.double_taps import DoubleTaps
from bot.chat.edit_retries import ChannelTurn, Outdated, OverLimit, only_while
from bot.chat.pace import Pace
from bot.chat.sending import SEND_ERRORS, as_edit, as_message, describe
from bot.ui.components import Screen
from db.database import Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")

IN_FLIGHT = 64
RETRY_SECONDS = 5
OUT_OF_REACH_SECONDS = 600
_PATIENCE_SECONDS = 0.4  # for a reply to wait behind another edit of its message
_LONGEST_TURN_SECONDS = 3  # for the other messages in a channel to wait behind an edit that Discord has not answered
_DRAWN_AHEAD_SECONDS = 0.1
_STILL_ANSWERING_SECONDS = 30
_ARCHIVED, _LOCKED, _TOO_MANY_THREADS = 50083, 160005, 160006


class Frame(NamedTuple):
    """A screen that has been drawn for an edit."""

    screen: Screen
    # Called with True once it is on show, or False if it never can be.
    landed: Callable[[bool], Awaitable[None]] | None = None


Draw = Callable[[], Awaitable[Frame]]
Route = Callable[[Screen], Awaitable[bool]]  # False if the edit failed


class Redraw(NamedTuple):
    """An edit to make through a channel. Its screen is drawn only when its turn comes."""

    channel_id: int
    message_id: int
    draw: Draw
    urgent: bool


class Redrawn(Enum):
    SHOWN = auto()
    OUT_OF_REACH = auto()
    FAILED = auto()


@dataclass
class _Channel:
    """A channel with an edit under way. Others wait, undrawn, as their screens would go stale."""

    id: int
    turn: ChannelTurn = field(default_factory=ChannelTurn)
    waiting: dict[int, Redraw] = field(default_factory=dict)
    free: asyncio.Event = field(default_factory=asyncio.Event)
    shown: bool = False  # whether the edit whose turn it is has landed


@dataclass
class _Editing:
    """A message with edits under way."""

    draw: Draw  # the latest
    edits: int = 0
    sent: list[Screen] = field(default_factory=list)  # these overlap, so Discord may apply them in any order
    idle: asyncio.Event = field(default_factory=asyncio.Event)
    next: Redraw | None = None
    in_reach: bool = True

    def is_latest(self, screen: Screen) -> bool:
        return not self.sent or self.sent[-1] == screen


class Outbox:
    def __init__(self, client: discord.Client, pace: Pace, clock: DiscordClock, double_taps: DoubleTaps) -> None:
        self._client = client
        self._pace = pace
        self._clock = clock
        self.double_taps = double_taps
        self._being_edited: dict[int, _Editing] = {}
        self._channels: dict[int, _Channel] = {}
        self._urgent: dict[int, Redraw] = {}
        self._routine: dict[int, Redraw] = {}
        self._failed: dict[int, Redraw] = {}
        self._failing_since = TTLCache[int, float](100_000, OUT_OF_REACH_SECONDS, lambda: time.monotonic())
        self._last_check = (float("-inf"), False)
        self._room = asyncio.Semaphore(IN_FLIGHT)
        self._dispatcher: asyncio.Task[None] | None = None
        self._closed = False
        self.tasks = Tasks()

    async def edit(self, message_id: int, draw: Draw, route: Route) -> bool:
        """Draw a screen and send it by this route. Return False if that failed.

        Edits of one message take turns, unless that would keep a reply waiting. If they overlap, Discord may apply them
        in any order, so the last to end sends the latest screen again.
        """
        if waited_with := self._being_edited.get(message_id):
            waited_with.draw = draw
            with suppress(TimeoutError):
                await asyncio.wait_for(waited_with.idle.wait(), _PATIENCE_SECONDS)
            draw = waited_with.draw
        editing = self._being_edited.setdefault(message_id, _Editing(draw))
        editing.edits += 1
        try:
            while True:
                frame = await editing.draw()
                editing.sent.append(frame.screen)
                self.double_taps.edit_started(message_id, frame.screen)
                arrived, sent_at = False, time.monotonic()
                try:
                    with only_while(partial(editing.is_latest, frame.screen)):
                        arrived = await route(frame.screen)
                except Outdated:
                    continue
                finally:
                    if editing.is_latest(frame.screen):
                        self.double_taps.edit_ended(message_id, landed=arrived and editing.in_reach)
                    elif arrived and editing.in_reach:
                        self.double_taps.overtaken_edit_landed(message_id, frame.screen, sent_at)
                if arrived and editing.in_reach:  # whichever route it took
                    self._failing_since.pop(message_id, None)
                if editing.edits > 1:
                    return arrived
                if len(editing.sent) == 1 or all(sent == frame.screen for sent in editing.sent):
                    break
                editing.sent.clear()
        finally:
            self._leave(message_id, editing)
        if arrived:
            self._failed.pop(message_id, None)
            if frame.landed:
                await frame.landed(editing.in_reach)
        return arrived

    def _leave(self, message_id: int, editing: _Editing) -> None:
        editing.edits -= 1
        if not editing.edits:
            del self._being_edited[message_id]
            editing.idle.set()
            if editing.next:
                self.queue(editing.next)

    async def request(self, send: Callable[[], Awaitable[T]]) -> T:
        """Make any other request that is not a reply, once there is room for it."""
        async with self._room:
            return await send()

    async def post(self, channel_id: int, screen: Screen, nonce: str) -> int:
        """Post a message that answers no interaction, and return its ID."""
        channel = self._client.get_partial_messageable(channel_id)
        message = as_message(self._clock.corrected(screen))
        sent: discord.Message = await self.request(lambda: channel.send(**message, nonce=nonce))
        self.double_taps.posted(sent.id, screen)
        return sent.id

    async def redraw_now(self, redraw: Redraw) -> Redrawn:
        """Edit a message through its channel and wait for the outcome. The caller retries a failure itself."""
        while True:
            while busy := self._channels.get(redraw.channel_id):
                await busy.free.wait()
            channel = self._hold(redraw.channel_id)
            route = partial(self._edit_by_channel, channel, redraw.message_id)
            try:
                with suppress(OverLimit):
                    async with self._room:
                        done = await self.edit(redraw.message_id, redraw.draw, route)
                    return Redrawn.SHOWN if channel.shown else Redrawn.OUT_OF_REACH if done else Redrawn.FAILED
            finally:
                channel.turn.when_over(partial(self._free, channel))

    def _hold(self, channel_id: int) -> _Channel:
        channel = self._channels[channel_id] = _Channel(channel_id)
        return channel

    def _free(self, channel: _Channel) -> None:
        """Let the channel's other edits go. An edit that is overdue calls this early, and again when it ends."""
        if not channel.free.is_set():
            del self._channels[channel.id]
            channel.free.set()
        for redraw in channel.waiting.values():
            self.queue(redraw)
        channel.waiting.clear()

    def queue(self, redraw: Redraw) -> None:
        """Queue an edit through the channel, which needs no interaction. If it fails, `retry` queues it again."""
        if redraw.urgent or redraw.message_id in self._urgent:
            self._routine.pop(redraw.message_id, None)
            self._urgent[redraw.message_id] = redraw
        else:
            self._routine[redraw.message_id] = redraw
        if not self._closed and (self._dispatcher is None or self._dispatcher.done()):
            self._dispatcher = self.tasks.start(self._dispatch())

    def close(self) -> None:
        """Drop the edits that still wait. The next start draws their messages again."""
        self._closed = True
        self.tasks.cancel()

    async def retry(self) -> None:
        failed, self._failed = self._failed, {}
        for redraw in failed.values():
            self.queue(redraw)

    async def _dispatch(self) -> None:
        """Start queued edits as fast as the pace allows, urgent ones first, until none is left."""
        while self._urgent or self._routine:
            await self._pace.wait_until_clear()
            drawing = []
            for _ in range(ceil(self._pace.rate * _DRAWN_AHEAD_SECONDS)):
                await self._room.acquire()
                if (redraw := self._take()) is None:
                    self._room.release()
                    break
                drawing.append(drawn := asyncio.Event())
                self.tasks.start(self._redraw(self._hold(redraw.channel_id), redraw, drawn))
            for drawn in drawing:
                await drawn.wait()

    def _take(self) -> Redraw | None:
        """Take the next queued edit whose message and channel are free. Park any other with what it waits for."""
        while waiting := self._urgent or self._routine:
            redraw = waiting.pop(next(iter(waiting)))
            if editing := self._being_edited.get(redraw.message_id):
                editing.next = redraw
            elif channel := self._channels.get(redraw.channel_id):
                channel.waiting[redraw.message_id] = redraw
            else:
                return redraw
        return None

    async def _redraw(self, channel: _Channel, redraw: Redraw, drawn: asyncio.Event) -> None:
        async def by_channel(screen: Screen) -> bool:
            drawn.set()
            return await self._edit_by_channel(channel, redraw.message_id, screen)

        done = False
        try:
            with suppress(Unavailable):
                done = await self.edit(redraw.message_id, redraw.draw, by_channel)
        except OverLimit:
            channel.waiting[redraw.message_id], done = redraw, True
        finally:
            drawn.set()
            self._room.release()
            channel.turn.when_over(partial(self._free, channel))
        if not done:
            self._failed[redraw.message_id] = redraw

    async def _edit_by_channel(self, channel: _Channel, message_id: int, screen: Screen) -> bool:
        """Send an edit. Return True if it landed or never can, so that no stake waits on the message for ever."""
        message = self._client.get_partial_messageable(channel.id).get_partial_message(message_id)
        editing = self._being_edited[message.id]
        overdue = asyncio.get_running_loop().call_later(_LONGEST_TURN_SECONDS, self._free, channel)
        try:
            await self._send_edit(channel.turn, message, screen)
        except SEND_ERRORS as error:
            shut = getattr(error, "code", None) in (_ARCHIVED, _LOCKED, _TOO_MANY_THREADS)
            if shut or getattr(error, "status", None) in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
                log.info("message=%d is out of reach: %s", message.id, error)
                editing.in_reach = False
                return True
            metrics.DISCORD_ERRORS.inc()
            log.warning("Could not edit message=%d: %s", message.id, describe(error))
            now = time.monotonic()
            since = self._failing_since.get(message.id, now) if await self._discord_answers() else now
            self._failing_since[message.id] = since
            editing.in_reach = now - since < OUT_OF_REACH_SECONDS
            return not editing.in_reach
        finally:
            overdue.cancel()
        editing.in_reach = channel.shown = True
        return True

    async def _send_edit(self, turn: ChannelTurn, message: discord.PartialMessage, screen: Screen) -> None:
        """Send an edit, and first reopen its thread if Discord says that it is archived."""

        def send() -> Awaitable[object]:
            return message.edit(**as_edit(self._clock.corrected(screen)))

        try:
            await turn.edit(send)
        except discord.HTTPException as error:
            if error.code != _ARCHIVED:
                raise
            await self._client.http.edit_channel(message.channel.id, archived=False)
            await turn.edit(send)

    async def _discord_answers(self) -> bool:
        """Say whether Discord is up, to tell a fault of one message from an outage in which nobody could play."""
        checked_at, answered = self._last_check
        if time.monotonic() - checked_at > _STILL_ANSWERING_SECONDS:
            self._last_check = time.monotonic(), answered  # so that others who fail meanwhile do not ask too
            try:
                answered = bool(await self._client.application_info())
            except SEND_ERRORS:
                answered = False
            self._last_check = time.monotonic(), answered
        return answered
