"""The Discord client, and the parts that it owns."""

import asyncio
import logging

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.card_emojis import CardEmojis
from bot.command_sync import sync_if_changed
from bot.desk import Desk
from bot.painter import Painter
from bot.rate_limit import RateLimit
from bot.services import grader
from bot.services.refusals import Reason, Refusal
from bot.services.workers import Workers
from bot.settings import Settings
from bot.timers import Timers
from bot.ui.hands import Faces
from db.database import Database, DatabaseError, Unavailable

log = logging.getLogger(__name__)

COGS = ("solo", "wallet", "tables", "server_settings", "coach", "practice", "trust")
PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True)  # for a table's timed edits
_DRAIN_SECONDS = 8
_HEALTH_SECONDS = 2


def clock() -> float:
    """Looked up at each call, so that a simulated Discord can move it."""
    return discord.utils.utcnow().timestamp()


class _Tree(app_commands.CommandTree["BlackjackBot"]):
    async def interaction_check(self, interaction: "discord.Interaction[BlackjackBot]", /) -> bool:
        return await self.client.desk.admit(interaction)

    async def on_error(
        self, interaction: "discord.Interaction[BlackjackBot]", error: app_commands.AppCommandError, /
    ) -> None:
        """Commands answer their own errors, so this is one that never started, such as one from an older release."""
        log.warning("Could not start a command: %s", error)
        if interaction.type is not discord.InteractionType.autocomplete:
            async with self.client.desk.answering(interaction, "unknown"):
                raise Refusal(Reason.UNKNOWN_CONTROL)


class BlackjackBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, database: Database) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self._leads = not settings.shard_ids or 0 in settings.shard_ids
        self.database = database
        self.workers = Workers()
        self.card_emojis = CardEmojis(self, uploads=self._leads)
        self.painter = Painter(self, database, lambda: self.faces)
        self.timers = Timers(database, self.painter, lambda guild_id: (guild_id >> 22) % (self.shard_count or 1), clock)
        self.desk = Desk(RateLimit(settings.rate_limit, clock), self.timers.note_outage)

    @property
    def faces(self) -> Faces:
        return self.card_emojis.faces

    @property
    def _own_shards(self) -> list[int]:
        return self.shard_ids or list(range(self.shard_count or 1))

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        for name in COGS:
            await self.load_extension(f"cogs.{name}")
        for cog in self.cogs.values():
            self.desk.add_routes(cog)
        if self._leads:
            await sync_if_changed(self)
        self.card_emojis.load.start()
        self.timers.tick.start()
        self.grade.start()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.desk.press(interaction)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.timers.shard_up(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.timers.shard_up(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.timers.shard_down(shard_id)

    @tasks.loop(seconds=1)
    async def grade(self) -> None:
        try:
            await grader.grade_backlog(self.database, self.workers.grading, self._own_shards, self.shard_count or 1)
        except Unavailable as error:
            log.warning("Grading is waiting for the database: %s", error)
        except Exception:  # an error would end the loop
            log.exception("Grading failed")

    async def ailment(self) -> str | None:
        """What /healthz reports. None means healthy."""
        if down := sorted(set(self._own_shards) - self.timers.connected):
            return f"shards not connected to Discord: {down}"
        try:
            await asyncio.wait_for(self.database.write(lambda tx: tx.value("SELECT 1")), _HEALTH_SECONDS)
        except (DatabaseError, TimeoutError):
            return "the database is not answering"
        return None

    async def close(self) -> None:
        """Answer what is already in hand before hanging up."""
        for loop in (self.card_emojis.load, self.timers.tick, self.grade):
            loop.cancel()
        if unfinished := self.desk.busy | self.painter.painting:
            await asyncio.wait(unfinished, timeout=_DRAIN_SECONDS)
        await super().close()
        self.workers.close()
