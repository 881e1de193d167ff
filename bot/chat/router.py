"""Routes each press to its handler. Every command and press is rate-limited, measured and always answered here."""

import asyncio
import inspect
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple

import discord
from cachetools import FIFOCache

from blackjack.rules import Rules
from bot import metrics
from bot.chat.discord_clock import stamp_of
from bot.chat.interaction import BUTTON, Interaction
from bot.chat.rate_limit import WINDOW_SECONDS, RateLimit
from bot.chat.responder import Means, Responder
from bot.chat.sending import SEND_ERRORS
from bot.chat.timers import Timers
from bot.language import Language
from bot.play.once import Repeated
from bot.play.refusals import UNKNOWN_CONTROL, Refusal
from bot.ui import errors
from bot.ui.components import Screen
from bot.workers import Locks
from db.database import Unavailable

log = logging.getLogger(__name__)

_REMEMBERED = 10_000  # interactions. Beyond these, `Cog.write_once` still stops a repeat that would matter


ErrorScreen = Callable[[Language, Any], Screen]


def _whole_number(text: str) -> int:
    if not 0 <= (number := int(text)) < 1 << 64:
        raise ValueError(text)
    return number


_READERS: dict[Any, Callable[[str], Any]] = {int: _whole_number, Rules: Rules.spelt}


class _Handler(NamedTuple):
    """An `on_press` method, and how to parse a button's id into its arguments."""

    method: Callable[..., Awaitable[None]]
    readers: dict[str, Callable[[str], Any]]
    required: int  # an id may leave out the arguments that have defaults
    unguarded: bool | Collection[object]

    def guards(self, interaction: Interaction, args: dict[str, Any]) -> bool:
        """Say whether this press is checked for double taps."""
        if not interaction.data or interaction.data.get("component_type") != BUTTON:
            return False
        if isinstance(self.unguarded, bool):
            return not self.unguarded
        return not any(arg is each for arg in args.values() for each in self.unguarded)


_counter = cache(metrics.INTERACTIONS.labels)


class _TooSoon(Exception):
    """A press came before its player could have seen the button."""


class Router:
    def __init__(self, rate_limit: RateLimit, timers: Timers, means: Means) -> None:
        self._means = means
        self._double_taps = means.outbox.double_taps
        self._timers = timers
        self._rate_limit = rate_limit
        self._handlers: dict[str, _Handler] = {}
        self._error_screens: dict[type[Exception], ErrorScreen] = {}
        self._seen = FIFOCache[int, None](_REMEMBERED)
        self._presses = Locks()  # by message and player
        self.busy: set[asyncio.Task[Any]] = set()

    def add_handlers(self, cog: object, error_screens: Mapping[type[Exception], ErrorScreen]) -> None:
        """Send presses to a cog's `on_press` methods from now on, in place of those of any earlier load."""
        self._error_screens |= error_screens
        for name, function in inspect.getmembers(type(cog), lambda member: hasattr(member, "action")):
            parameters = list(inspect.signature(function).parameters.values())[2:]
            readers = {each.name: _READERS.get(each.annotation, each.annotation) for each in parameters}
            required = sum(each.default is each.empty for each in parameters)
            self._handlers[function.action] = _Handler(getattr(cog, name), readers, required, function.unguarded)
            self._double_taps.identifying[function.action] = function.identifying

    async def answer(
        self, interaction: Interaction, name: str, work: Callable[[Responder], Awaitable[None]], *, public: bool = False
    ) -> None:
        """Give some work a `Responder` for an interaction, answer whatever it raises, and count the outcome.

        Say `public` if others usually see the answer, in case it has to be deferred before that is known.
        """
        started, task = time.perf_counter(), asyncio.current_task()
        assert task is not None
        responder, outcome = Responder(interaction, name, self._means, likely_private=not public), "ok"
        self.busy.add(task)
        try:
            await work(responder)
        except Repeated:
            outcome = "repeated"
        except _TooSoon:
            outcome = "too_soon"
            await responder.acknowledge()
        except Exception as error:
            outcome, screen = self._diagnose(error, responder)
            if isinstance(error, Unavailable):
                self._timers.note_outage()
            await responder.show(screen)
        finally:
            self.busy.discard(task)
            responder.release_turn()
            await responder.cancel_deferral()
            _counter(name, outcome).inc()
            metrics.SECONDS.observe(time.perf_counter() - started)

    async def refuse(self, interaction: Interaction, name: str, refusal: Refusal) -> None:
        async def work(_: Responder) -> None:
            raise refusal

        await self.answer(interaction, name, work)

    async def admit(self, interaction: Interaction) -> bool:
        """Say whether to act on an interaction: not if it is a repeat, or over the rate limit (the player is told)."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        self._means.clock.arrived(stamp_of(interaction.id))
        if interaction.guild_id:
            self._timers.note_event(interaction.guild_id)
        if self._rate_limit.admits(interaction.player_id):
            return True
        if interaction.type is discord.InteractionType.autocomplete:
            with suppress(*SEND_ERRORS):
                await interaction.response.autocomplete([])
        else:
            await self.refuse(
                interaction,
                "flood",
                Refusal(
                    "Easy does it. The limit is {about} commands and presses in {seconds} seconds. Nothing changed, "
                    "so please try again in a moment.",
                    about=self._rate_limit.limit,
                    seconds=WINDOW_SECONDS,
                ),
            )
        return False

    async def press(self, interaction: Interaction) -> None:
        """Parse the id of a button, menu or form, such as `move:ROUND:STEP:hit`, and call its handler."""
        if not await self.admit(interaction):
            return
        action, *words = (interaction.custom_id or "").split(":")
        if handler := self._handlers.get(action):
            await self.answer(interaction, action, partial(self._call, handler, words))
        else:
            await self.refuse(interaction, "unknown", Refusal(UNKNOWN_CONTROL))

    async def _call(self, handler: _Handler, words: list[str], responder: Responder) -> None:
        if not handler.required <= len(words) <= len(handler.readers):
            raise Refusal(UNKNOWN_CONTROL)
        try:
            args = {name: read(word) for (name, read), word in zip(handler.readers.items(), words, strict=False)}
        except ValueError:
            raise Refusal(UNKNOWN_CONTROL) from None
        interaction = responder.interaction
        responder.round_id, responder.table_id = args.get("round_id"), args.get("table_id")
        if responder.seems_late and responder.table_id:
            self._timers.note_late_press(responder.table_id)
        if not self._double_taps.admits(interaction, guarded=handler.guards(interaction, args)):
            raise _TooSoon
        await responder.require_in_time()
        # A player's presses on one message take turns, so it ends on the last one's screen. Tables redraw instead.
        if not responder.table_id:
            key = hash((interaction.pressed and interaction.pressed.id, responder.player_id))
            await responder.take_turn(self._presses[key])
        await handler.method(responder, **args)

    def _diagnose(self, error: Exception, responder: Responder) -> tuple[str, Screen]:
        """Return the outcome to count in the metrics and the screen to show, and log the error if it is a fault."""
        say = responder.language
        if make_screen := self._error_screens.get(type(error)):
            return "refused", make_screen(say, error)
        if refusal := errors.explain(say, error, at_table=responder.table_id is not None):
            return "refused", refusal
        if isinstance(error, Unavailable):
            log.warning("The database is unavailable for %s: %s", responder, error)
            return "unavailable", errors.database_trouble(say)
        log.error("Failed on %s", responder, exc_info=error)
        return "error", errors.fault(say, responder.interaction.id)
