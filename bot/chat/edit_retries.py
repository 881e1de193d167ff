"""Stops retries from sending an outdated screen, and discord.py's rate-limit sleeps from holding up a press.

Both happen inside one call of discord.py, so the client's HTTP trace calls `require_wanted` and `after_request` at each
try.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from http import HTTPStatus

import aiohttp
import discord
from discord.http import json_or_text

_WANTED: ContextVar[Callable[[], bool] | None] = ContextVar("_WANTED", default=None)
_LANDED: ContextVar["asyncio.Future[bool] | None"] = ContextVar("_LANDED", default=None)


class Outdated(Exception):
    """A try at an edit was not sent, as the message has a newer screen."""


class OverLimit(Exception):
    """The channel has reached Discord's rate limit for edits."""


@contextmanager
def only_while(wanted: Callable[[], bool]) -> Iterator[None]:
    """Make each try at an edit inside this block raise `Outdated` once `wanted` returns False."""
    token = _WANTED.set(wanted)
    try:
        yield
    finally:
        _WANTED.reset(token)


def require_wanted() -> None:
    """Raise `Outdated` if the edit that is being sent is no longer wanted."""
    wanted, landed = _WANTED.get(), _LANDED.get()
    if (wanted and not wanted()) or (landed and landed.done()):
        raise Outdated


async def after_request(response: aiohttp.ClientResponse) -> None:
    """Tell a waiting `ChannelTurn.edit` how Discord replied, before discord.py sleeps on its rate limit."""
    if (landed := _LANDED.get()) is None:
        return
    status, headers = response.status, response.headers
    # Any other 429 is a ban, which discord.py raises and does not wait out.
    from_discord = "Via" in headers and "json" in headers.get("content-type", "")
    must_wait = status == HTTPStatus.TOO_MANY_REQUESTS and from_discord
    if must_wait or status == HTTPStatus.OK:
        landed.set_result(not must_wait)
    elif HTTPStatus.BAD_REQUEST <= status < HTTPStatus.INTERNAL_SERVER_ERROR:
        landed.set_exception(discord.HTTPException(response, await json_or_text(response)))


class ChannelTurn:
    """One message's turn to be edited through its channel. It lasts until the channel can take another edit."""

    def __init__(self) -> None:
        self._call: asyncio.Task[None] | None = None

    async def edit(self, send: Callable[[], Awaitable[object]]) -> None:
        """Send an edit and return as soon as Discord replies. discord.py's sleep goes on in a task of its own."""
        if self._call and not self._call.done():
            raise OverLimit
        landed: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        landed.add_done_callback(asyncio.Future.exception)  # or asyncio logs one that comes after a stop cancelled us

        async def call() -> None:
            _LANDED.set(landed)
            try:
                await send()
            except Exception as error:
                if not landed.done():
                    landed.set_exception(error)
            else:
                if not landed.done():  # the trace saw no reply that settles it
                    landed.set_result(True)

        self._call = asyncio.create_task(call())
        if not await asyncio.shield(landed):
            raise OverLimit

    def when_over(self, then: Callable[[], object]) -> None:
        """Call a function once the channel can take another edit."""
        if self._call and not self._call.done():
            self._call.add_done_callback(lambda _: then())
        else:
            then()
