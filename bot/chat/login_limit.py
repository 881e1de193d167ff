"""Keeps the bot from spending the last of the day's logins, after which Discord resets its token."""

import asyncio
import logging
from http import HTTPStatus
from typing import NamedTuple

import discord
from discord.http import Route

from bot.chat.sending import SEND_ERRORS, describe

log = logging.getLogger(__name__)

_NEVER_SPENT = 10  # and one for each shard of another process, which may be logging in at this moment
_SCARCE = 0.1  # of the day's logins
_RETRY_SECONDS = 5


class Allowance(NamedTuple):
    """What Discord says about the day's gateway logins."""

    shard_count: int
    spare: int  # logins that may be spent
    scarce: bool
    resets_in: float


async def _allowance(client: discord.AutoShardedClient) -> Allowance:
    """Return the logins to spare, after a reserve. Ask until Discord answers, but raise if it rejects the token."""
    while True:
        try:
            gateway = await client.http.request(Route("GET", "/gateway/bot"))
        except SEND_ERRORS as error:
            if getattr(error, "status", None) in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
                raise
            log.warning("Could not ask Discord how many logins are left: %s", describe(error))
            await asyncio.sleep(_RETRY_SECONDS)
        else:
            limit, shard_count = gateway["session_start_limit"], client.shard_count or gateway["shards"]
            elsewhere = shard_count - len(client.shard_ids) if client.shard_ids else 0
            spare = max(limit["remaining"] - _NEVER_SPENT - elsewhere, 0)
            scarce = limit["remaining"] < _SCARCE * limit["total"]
            return Allowance(shard_count, spare, scarce, limit["reset_after"] / 1000)


async def _wait(allowance: Allowance, seconds: float) -> None:
    log.warning(
        "Waiting %.0f s to connect, as %d of the day's logins can be spared and Discord resets a token that uses them "
        "all. Is the bot being restarted in a loop?",
        seconds,
        allowance.spare,
    )
    await asyncio.sleep(seconds)


async def wait_for_logins(client: discord.AutoShardedClient, needed: int = 1) -> None:
    """Wait until so many logins can be spared."""
    while (allowance := await _allowance(client)).spare < needed:
        await _wait(allowance, max(allowance.resets_in, _RETRY_SECONDS))


async def wait_to_start(client: discord.AutoShardedClient) -> int:
    """Wait until every shard of this process can log in, and return how many shards the bot has.

    Scarce logins are spread over the time left, so that a host who ends a restart loop does not wait a day.
    """
    allowance = await _allowance(client)
    needed = len(client.shard_ids or range(allowance.shard_count))
    if allowance.scarce or allowance.spare < needed:
        await _wait(allowance, allowance.resets_in / (allowance.spare // needed + 1))
        await wait_for_logins(client, needed)
    return allowance.shard_count
