"""Makes up for what simcord, the simulated Discord of the demo and the tests, does differently from the real one."""

import io
from collections.abc import Awaitable
from contextlib import AbstractContextManager
from email import message_from_bytes, policy
from typing import Any, cast
from unittest.mock import patch

import discord
import orjson
from discord.ext import tasks
from discord.http import Route
from yarl import URL

from bot.chat.http_post import Reply
from bot.chat.interaction import Interaction
from bot.chat.sender import Sender
from bot.client import BlackjackBot
from bot.settings import Settings
from db.database import Database

_IN_A_DM = discord.Permissions(attach_files=True, embed_links=True, mention_everyone=True)


class _SimulatedSender(Sender):
    async def post(self, path: str, content_type: str, body: bytes) -> Reply:
        """Unpack a request, and hand it to the HTTP client that simcord has put in discord.py."""
        files = []
        if content_type.startswith("multipart"):
            form = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body, policy=policy.HTTP)
            parts: list[Any] = list(form.iter_parts())
            body = parts[0].get_payload(decode=True)
            files = [discord.File(io.BytesIO(part.get_content()), part.get_filename()) for part in parts[1:]]
        route, query = Route("POST", path), dict(URL(path).query)
        try:
            result = await self._client.http.request(route, json=orjson.loads(body), files=files, params=query)
        except discord.HTTPException as error:
            return Reply(error.status, error.response.reason, orjson.dumps({"code": error.code, "message": error.text}))
        return Reply(200, "OK", orjson.dumps(result)) if query else Reply(204, "No Content", b"")


class SimulatedBot(BlackjackBot):
    sender_class = _SimulatedSender

    def __init__(self, settings: Settings, database: Database) -> None:
        super().__init__(settings, database)
        parse = self._connection.parsers["INTERACTION_CREATE"]
        self._connection.parsers["INTERACTION_CREATE"] = lambda payload: parse(self.amended(payload))

    def amended(self, payload: dict[str, Any]) -> dict[str, Any]:
        """Return an interaction as Discord would send it. simcord gives the bot no permissions in a DM."""
        return payload if "guild_id" in payload else payload | {"app_permissions": str(_IN_A_DM.value)}

    async def on_press(self, interaction: Interaction) -> None:
        """Work out the permissions of a member who was picked from a menu, as simcord sends only their roles."""
        for member in cast("dict[str, Any]", interaction.data).get("resolved", {}).get("members", {}).values():
            roles = await interaction.guild.fetch_roles() if interaction.guild else []
            held = {
                flag: on for role in roles if str(role.id) in member["roles"] for flag, on in role.permissions if on
            }
            member["permissions"] = discord.Permissions(**held).value
        await super().on_press(interaction)


def idle_sleeps() -> AbstractContextManager[object]:
    """Make background sleeps the kind that simcord takes for idleness. It would wait out any other in real time."""

    async def nothing() -> None:
        pass

    def sleep(seconds: float) -> Awaitable[None]:
        return tasks.loop(seconds=seconds, count=1)(nothing).start()

    return patch("bot.background.sleep", sleep)
