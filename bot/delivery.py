"""Getting one answer to one interaction: in time, once, and by another road if Discord refuses the first."""

import asyncio
import io
import logging
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot import metrics
from bot.services.play import Visitor
from bot.ui.kit import Component, Screen

log = logging.getLogger(__name__)

ACKNOWLEDGE_AFTER = 1.8  # Discord allows 3 s, counted from before the interaction reaches us
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_TOO_LATE, _ACKNOWLEDGED, _INVALID_BODY = 10062, 40060, 50035


class Layout(discord.ui.LayoutView):
    """Hands ready-made components to discord.py. It is born stopped, so that it is never kept."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self._components = screen.components
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def _files(screen: Screen) -> list[discord.File]:
    return [discord.File(io.BytesIO(content), name) for name, content in screen.files]


def as_edit(screen: Screen) -> dict[str, Any]:
    return {"view": Layout(screen), "attachments": _files(screen)}


def _as_message(screen: Screen) -> dict[str, Any]:
    return {"view": Layout(screen), "files": _files(screen)} if screen.files else {"view": Layout(screen)}


def describe(error: BaseException) -> str:
    """For logs. A network error's own text can hold the URL, and with it the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


@dataclass
class _Edits:
    """The replies to one message that are under way together, numbered as they start."""

    started: int = 0
    newest_landed: tuple[int, Screen] | None = None


_being_edited: WeakValueDictionary[int, _Edits] = WeakValueDictionary()  # by message


class Exchange:
    """One interaction. `show` and `replace` return the message's id, or None if every road failed."""

    def __init__(self, interaction: discord.Interaction, name: str, *, likely_private: bool) -> None:
        self.interaction = interaction
        self.name = name
        self.player_id = interaction.user.id
        self.visitor = Visitor(self.player_id, interaction.guild_id)
        self.round_id: int | None = None  # these two tie a log line to its game
        self.table_id: int | None = None
        self._likely_private = likely_private
        self._acknowledged = False
        self._placeholder = False  # "thinking…" is on screen
        self._deferral: asyncio.Task[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(ACKNOWLEDGE_AFTER, self._start_deferral)

    def __str__(self) -> str:
        about = {"interaction": self.interaction.id, "round": self.round_id, "table": self.table_id}
        return " ".join([self.name, *(f"{key}={value}" for key, value in about.items() if value is not None)])

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        metrics.DEFERRED.inc()
        try:
            await self.interaction.response.defer(ephemeral=self._likely_private)
        except SEND_ERRORS as error:
            if getattr(error, "code", None) != _ACKNOWLEDGED:  # which a retry gets if the first try landed
                log.warning("Could not acknowledge %s: %s", self, describe(error))
                return
        self._acknowledged, self._placeholder = True, self.interaction.message is None

    async def stop_clock(self) -> None:
        self._alarm.cancel()
        if self._deferral:
            await self._deferral

    async def show(self, screen: Screen) -> int | None:
        """Answer with a new message."""
        return await self._deliver(screen, None)

    async def replace(self, screen: Screen) -> int | None:
        """Edit the message that was pressed."""
        pressed = self.interaction.message
        edits = _being_edited.setdefault(pressed.id if pressed else self.interaction.id, _Edits())
        number = edits.started = edits.started + 1
        while True:
            message_id = await self._deliver(screen, pressed)
            if edits.newest_landed is None or edits.newest_landed[0] <= number:
                edits.newest_landed = number, screen
            if edits.newest_landed[1] == screen:
                return message_id
            number, screen = edits.newest_landed  # ours has landed on a later answer, so that is sent again

    async def ask(self, form: discord.ui.Modal) -> None:
        await self.stop_clock()
        await self.interaction.response.send_modal(form)

    async def _deliver(self, screen: Screen, pressed: discord.Message | None) -> int | None:
        await self.stop_clock()
        for road in (self._by_callback, self._by_callback, self._by_webhook, self._by_channel):
            if road == self._by_callback and self._acknowledged:
                continue
            try:
                return await road(screen, pressed)
            except SEND_ERRORS as error:
                code = getattr(error, "code", None)
                if code == _INVALID_BODY:  # our own fault, and no other road would take it either
                    raise
                if code == _ACKNOWLEDGED and not (self.interaction.message or self._deferral):
                    # Only Discord's reply to our first try was lost, so a follow-up would show the answer twice.
                    self._placeholder, self._likely_private = True, screen.private
                self._acknowledged |= code in (_TOO_LATE, _ACKNOWLEDGED)
                metrics.DISCORD_ERRORS.inc()
                log.warning("Could not answer %s: %s", self, describe(error))
        return None

    async def _by_callback(self, screen: Screen, pressed: discord.Message | None) -> int | None:
        response = self.interaction.response
        if pressed:
            await response.edit_message(**as_edit(screen))
            message_id: int | None = pressed.id
        else:
            message_id = (await response.send_message(**_as_message(screen), ephemeral=screen.private)).message_id
        self._acknowledged = True
        return message_id

    async def _by_webhook(self, screen: Screen, pressed: discord.Message | None) -> int | None:
        interaction = self.interaction
        fits_placeholder = self._placeholder and screen.private == self._likely_private
        if pressed or fits_placeholder:
            edited = await interaction.edit_original_response(**as_edit(screen))
            self._placeholder = False
            return edited.id
        if self._placeholder:  # who can see a message cannot change, so the placeholder has to go
            with suppress(discord.NotFound):
                await interaction.delete_original_response()
            self._placeholder = False
        sent: discord.WebhookMessage = await interaction.followup.send(
            **_as_message(screen), ephemeral=screen.private, wait=True
        )
        return sent.id

    async def _by_channel(self, screen: Screen, pressed: discord.Message | None) -> int | None:
        """The interaction's token is of no use, but what is public can still go through the channel."""
        interaction = self.interaction
        private = pressed.flags.ephemeral if pressed else screen.private
        if private or interaction.channel_id is None or not interaction.app_permissions.view_channel:
            return None
        channel = interaction.client.get_partial_messageable(interaction.channel_id)
        if pressed:
            return (await channel.get_partial_message(pressed.id).edit(**as_edit(screen))).id
        sent: discord.Message = await channel.send(**_as_message(screen))
        return sent.id
