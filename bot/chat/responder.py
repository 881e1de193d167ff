"""Answers one interaction: in time, once, and by another route if Discord refuses the first."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import discord

from bot import metrics
from bot.chat.discord_clock import DELAYED_AFTER, DiscordClock, stamp_of
from bot.chat.interaction import Interaction, Pressed
from bot.chat.outbox import Draw, Frame, Outbox
from bot.chat.pictures import Pictures
from bot.chat.sender import Callback, Kind, Sender, Sent
from bot.chat.sending import INVALID_BODY, SEND_ERRORS, as_edit, as_message, describe
from bot.language import phrase
from bot.language.catalogue import language_of
from bot.play import Invoker, Refusal
from bot.play.once import Repeated
from bot.ui.components import Screen, without_files

log = logging.getLogger(__name__)

ACKNOWLEDGE_AFTER = 1.5  # Discord allows 3 s, counted from before the interaction reaches us
_LAST_WAIT_SECONDS = 3  # for the reply to an answer that seems to have landed
_MANAGING = discord.Permissions(administrator=True, manage_guild=True, manage_messages=True).value
_DELETED, _EXPIRED, _ACKNOWLEDGED = 10008, 10062, 40060

_TOO_LATE = phrase("That reached me too late, so no bet was taken. Please try again.")
_NOT_UPLOADED = phrase("-# I could not upload the file that belongs here.")


def is_manager(permissions: int) -> bool:
    return bool(permissions & _MANAGING)


class Means(NamedTuple):
    """What every responder answers with."""

    sender: Sender
    outbox: Outbox
    pictures: Pictures
    clock: DiscordClock


_Route = Callable[[Screen, Pressed | None], Awaitable[Sent | None]]  # None if that route cannot be used


def _as_drawn(screen: Screen) -> Draw:
    """Wrap a finished screen as the outbox's kind of drawing function."""

    async def draw() -> Frame:
        return Frame(screen)

    return draw


class Responder:
    """Answers one interaction. If no answer is ready after ACKNOWLEDGE_AFTER seconds, it defers by itself."""

    def __init__(self, interaction: Interaction, name: str, means: Means, *, likely_private: bool) -> None:
        self.interaction = interaction
        self.name = name
        self.player_id = interaction.player_id
        self.language = language_of(interaction.language_code)
        permissions = interaction.permissions
        self.invoker = Invoker(
            self.player_id,
            interaction.guild_id,
            name=interaction.player_name,
            manager=is_manager(permissions.value),
            language=self.language.code,
            channel_id=interaction.channel_id or 0,
            administrator=permissions.administrator,
        )
        self._sender, self._outbox, self._pictures, self._clock = means
        self.round_id: int | None = None  # these two tie a log line to its game
        self.table_id: int | None = None
        self._sent_at = stamp_of(interaction.id)
        self._age = self._clock.age(self._sent_at)
        self.seems_late = self._age > DELAYED_AFTER
        self.acknowledged = False
        self.likely_private = likely_private
        self._expired = False
        self._needs_id = False
        self._in_flight: asyncio.Timeout | None = None  # ends the wait for the answer that is being sent
        self._uploading = False  # whether that answer has a picture that it can do without
        self._placeholder = interaction.pressed is None  # a command's acknowledgement shows "thinking…" until filled
        self._placeholder_id: int | None = None
        self._in_doubt = False  # it has been acknowledged, and we do not know with what
        self._turn: asyncio.Lock | None = None
        self._deferral: asyncio.Task[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(ACKNOWLEDGE_AFTER, self._start_deferral)

    def __str__(self) -> str:
        about = {"interaction": self.interaction.id, "round": self.round_id, "table": self.table_id}
        return " ".join([self.name, *(f"{key}={value}" for key, value in about.items() if value is not None)])

    @property
    def pressed(self) -> Pressed:
        """The message whose button or menu was used."""
        assert self.interaction.pressed is not None
        return self.interaction.pressed

    @property
    def only_user_installed(self) -> bool:
        """Whether the player brought the app here, and the server has not added the bot."""
        return self.interaction.only_user_installed

    async def take_turn(self, turn: asyncio.Lock) -> None:
        """Hold a lock until the answer has been decided, but not while it is being sent."""
        await turn.acquire()
        self._turn = turn

    def release_turn(self) -> None:
        if self._turn:
            self._turn.release()
            self._turn = None

    async def require_in_time(self) -> None:
        """Refuse an interaction that arrives after Discord's 3 s limit. The player has already seen it fail.

        Our clock may be wrong, so one that seems late is deferred, and refused only if Discord rejects that.
        """
        if self.seems_late:
            self._start_deferral()
            await self.cancel_deferral()
            if not self.acknowledged:
                raise Refusal(_TOO_LATE)
            if not self._in_doubt:
                self._clock.accepted(self._sent_at, self._age)
            elif self._clock.is_before_start(self._sent_at):  # so it was an earlier process that acknowledged it
                raise Repeated

    async def acknowledge(self) -> None:
        """Answer a press with nothing, so that its player sees no error."""
        self._deferral = self._deferral or asyncio.create_task(self._defer(counted=False))
        await self.cancel_deferral()

    def _start_deferral(self) -> None:
        self._deferral = self._deferral or asyncio.create_task(self._defer())

    async def _defer(self, *, counted: bool = True) -> None:
        if self.acknowledged:  # the answer landed just as the alarm rang
            return
        metrics.DEFERRED.inc(counted)
        is_command = self.interaction.type is discord.InteractionType.application_command
        callback = Callback.thinking(private=self.likely_private) if is_command else Callback(Kind.NOTHING, {})
        try:
            placeholder = await self._sender.send(self.interaction, callback, identify=is_command)
        except SEND_ERRORS as error:
            self._learn_from(error)
            if not self.acknowledged:
                log.warning("Could not acknowledge %s: %s", self, describe(error))
        else:
            self.acknowledged, self._in_doubt = True, False
            self._placeholder_id = placeholder.message_id if placeholder else None
        # An answer that the deferral has overtaken can no longer land, so the next route need not wait for it.
        if self._in_flight and (self.acknowledged or self._uploading):
            self._in_flight.reschedule(asyncio.get_running_loop().time() + self._in_doubt * _LAST_WAIT_SECONDS)

    def _learn_from(self, error: Exception) -> None:
        """Note what one of Discord's errors says about the state of the interaction."""
        code = getattr(error, "code", None)
        if code == _ACKNOWLEDGED and not self.acknowledged:  # an earlier try landed, though its reply may not have
            self.acknowledged = self._in_doubt = True
        self._expired |= code == _EXPIRED
        if code == _DELETED:
            self._placeholder = self._in_doubt = False

    async def cancel_deferral(self) -> None:
        """Cancel the automatic deferral, or wait for it if it has begun."""
        self._alarm.cancel()
        if self._deferral:
            await self._deferral

    async def show(self, screen: Screen) -> None:
        """Answer with a new message. If its files cannot be sent, the rest of it is."""
        if not await self._post(screen, needs_id=False) and screen.files:
            await self._post(without_files(screen, self.language(_NOT_UPLOADED)), needs_id=False)

    async def show_live(self, screen: Screen) -> int | None:
        """Answer with a new message that the bot will edit by itself. Return its ID, or None if every route failed."""
        sent = await self._post(screen, needs_id=True)
        if sent and not sent.private:
            self._outbox.double_taps.posted(sent.message_id, screen)
        return sent.message_id if sent else None

    async def publish(self, screen: Screen) -> bool:
        """Answer with a new message. Return False if others cannot see it, as where Use External Apps is off."""
        sent = await self._post(screen, needs_id=True)
        return sent is not None and not sent.private

    async def replace(self, screen: Screen) -> None:
        """Edit the message that was pressed."""
        await self.redraw(_as_drawn(screen))

    async def redraw(self, draw: Draw) -> bool:
        """Edit the pressed message to a screen that is drawn at the last moment. Return False if every route failed."""
        pressed = self.pressed

        async def route(screen: Screen) -> bool:
            routes = (*self._callbacks(screen), self._by_webhook, self._by_webhook, self._by_channel)
            return await self._deliver(routes, screen, pressed) is not None

        self.release_turn()
        return await self._outbox.edit(pressed.id, draw, route)

    async def ask(self, form: discord.ui.Modal) -> None:
        """Answer with a form (a modal)."""
        await self.cancel_deferral()
        if self._deferral:  # only a first answer can be a form
            raise Refusal(_TOO_LATE)
        try:
            await self._sender.send(self.interaction, Callback(Kind.FORM, form.to_dict()))
        except SEND_ERRORS as error:  # a form has no other route
            self._failed(error)

    async def _post(self, screen: Screen, *, needs_id: bool) -> Sent | None:
        """Send a new message. Unless it `needs_id`, the result may say only that it was sent."""
        self.release_turn()
        self._needs_id = needs_id
        sent = await self._deliver((*self._callbacks(screen), self._by_looking, self._by_looking), screen)
        in_doubt, self._in_doubt = self._in_doubt, False
        if sent is None and in_doubt and not self._deferral:  # only an answer can have been there first
            return None
        sent = sent or await self._fill_placeholder(screen)
        for route in (self._by_webhook, self._by_webhook, self._by_channel):
            sent = sent or await self._deliver((route,), screen)
            # A try whose reply was lost may have landed, and must not ping twice.
            if not (self._placeholder and (self.acknowledged or self._expired)):
                screen = screen._replace(pings=None)
        return sent

    def _callbacks(self, screen: Screen) -> tuple[_Route, ...]:
        """Return the routes that send a first response. No later one has the picture, as a PATCH of it can fail."""
        compact = self._by_callback, self._by_callback
        return (self._with_picture, *compact) if screen.with_picture else compact

    async def _deliver(self, routes: Iterable[_Route], screen: Screen, pressed: Pressed | None = None) -> Sent | None:
        """Try each route in turn until one gets the screen there. A route that is listed twice is retried."""
        screen = self._clock.corrected(screen)
        for route in routes:
            if self._deferral and not self.acknowledged:
                await self._deferral
            try:
                if sent := await route(screen, pressed):
                    self._placeholder = False
                    return sent
            except SEND_ERRORS as error:
                self._failed(error)
        return None

    def _failed(self, error: Exception) -> None:
        """Note a failed try, or raise it if Discord calls the message invalid."""
        if getattr(error, "code", None) == INVALID_BODY:  # our own fault, and no other route would take it
            raise error
        self._note(error)

    def _note(self, error: Exception) -> None:
        """Learn from a failed try, and count and log it."""
        self._learn_from(error)
        metrics.DISCORD_ERRORS.inc()
        log.warning("Could not answer %s: %s", self, describe(error))

    async def _with_picture(self, screen: Screen, pressed: Pressed | None) -> Sent | None:
        """Try once to send the first response with its picture. Whatever goes wrong, the compact screen follows."""
        assert screen.with_picture
        if self._deferral or self.acknowledged or self._expired:
            self._pictures.left_out("late")
            return None
        self.likely_private = screen.private
        pictured = await self._pictures.draw(screen.with_picture, self.interaction, self._clock.waited(self._sent_at))
        if pictured is None:
            return None
        self._uploading = True
        try:
            return await self._by_callback(self._clock.corrected(pictured._replace(private=screen.private)), pressed)
        except SEND_ERRORS as error:
            if self._deferral:
                self._pictures.failed(self.interaction, "stalled")
            elif isinstance(error, discord.HTTPException) and error.code not in (_DELETED, _EXPIRED, _ACKNOWLEDGED):
                self._pictures.failed(self.interaction, "refused")
            else:  # any answer could have failed so
                self._pictures.left_out("lost")
            self._note(error)
            return None
        finally:
            self._uploading = False

    async def _by_callback(self, screen: Screen, pressed: Pressed | None) -> Sent | None:
        """Send the interaction's first response."""
        if self.acknowledged or self._expired:
            return None
        self.likely_private = screen.private
        callback, identify = Callback.showing(screen, edit=bool(pressed)), self._needs_id and not pressed
        try:
            async with asyncio.timeout(None) as self._in_flight:
                sent = await self._sender.send(self.interaction, callback, identify=identify, retry=not self._uploading)
        finally:
            self._in_flight = None
        self._alarm.cancel()
        self.acknowledged = True
        return sent or Sent(0, screen.private)

    async def _by_looking(self, screen: Screen, pressed: Pressed | None) -> Sent | None:
        """Look for an earlier try that may have landed. Sending it again could undo a press made on it since."""
        unheard = self._needs_id and not (self.acknowledged or self._expired)  # every reply may have been lost
        if not (self._in_doubt or unheard):
            return None
        original = await self.interaction.original_response()
        self.acknowledged, self._in_doubt, self._placeholder_id = True, False, original.id
        was_pressed = self.interaction.pressed and self.interaction.pressed.id == original.id
        return None if was_pressed or original.flags.loading else Sent.of(original)

    def _fits_placeholder(self, screen: Screen) -> bool:
        """Say whether a screen can replace the "thinking…" message. Who sees that is fixed, and it takes no picture.

        Nor would an edit ping anyone.
        """
        return self._placeholder and screen.private == self.likely_private and not (screen.files or screen.pings)

    async def _fill_placeholder(self, screen: Screen) -> Sent | None:
        """Edit "thinking…" into the answer. It goes through the outbox, as it can be pressed during a retry."""
        if not (self.acknowledged and self._fits_placeholder(screen)):
            return None
        sent = None

        async def route(latest: Screen) -> bool:
            nonlocal sent
            sent = await self._deliver((self._by_editing, self._by_editing), latest) or sent
            return sent is not None

        await self._outbox.edit(self._placeholder_id or self.interaction.id, _as_drawn(screen), route)
        return sent or await self._deliver((self._by_checking_placeholder,), screen)

    async def _by_checking_placeholder(self, screen: Screen, pressed: Pressed | None) -> Sent | None:
        """See whether an edit of "thinking…" has landed, although its reply was lost."""
        self.interaction._original_response = None  # or discord.py would return what it fetched before
        original = await self.interaction.original_response()
        return None if original.flags.loading else Sent.of(original)

    async def _by_editing(self, screen: Screen, pressed: Pressed | None) -> Sent | None:
        if not self.acknowledged or screen.files:
            return None
        return Sent.of(await self.interaction.edit_original_response(**as_edit(screen)))

    async def _by_webhook(self, screen: Screen, pressed: Pressed | None) -> Sent | None:
        """Answer after a deferral: edit the pressed message, or else send a follow-up."""
        if not self.acknowledged or self._fits_placeholder(screen):
            return None
        if pressed and not screen.files:
            return await self._by_editing(screen, pressed)
        interaction = self.interaction
        if self._placeholder:
            with suppress(discord.NotFound):
                await interaction.delete_original_response()
            self._placeholder = False
        return Sent.of(await interaction.followup.send(**as_message(screen), ephemeral=screen.private, wait=True))

    async def _by_channel(self, screen: Screen, pressed: Pressed | None) -> Sent | None:
        """Send a public answer through the channel, for when the interaction's token no longer works."""
        interaction = self.interaction
        private = pressed.flags.ephemeral if pressed else screen.private
        if private or interaction.channel_id is None or not interaction.app_permissions.view_channel:
            return None
        channel = interaction.client.get_partial_messageable(interaction.channel_id)
        if pressed:
            await self._outbox.request(lambda: channel.get_partial_message(pressed.id).edit(**as_edit(screen)))
            return Sent(pressed.id, private)
        return Sent.of(await self._outbox.request(lambda: channel.send(**as_message(screen))))
