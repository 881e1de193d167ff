"""Keeps each tournament's message up to date, and posts its result."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from http import HTTPStatus

import discord
from cachetools import TTLCache

from bot import background
from bot.background import Tasks
from bot.chat import earlier_post
from bot.chat.discord_clock import clock
from bot.chat.live_messages import LiveMessages
from bot.chat.outbox import Frame, Redrawn
from bot.chat.responder import Responder
from bot.chat.sending import SEND_ERRORS, describe
from bot.client import BlackjackBot
from bot.language.catalogue import language_of
from bot.play import MessageRef
from bot.ui.components import Action, Screen
from bot.workers import Locks
from cogs.tournaments.buttons import TournamentButton
from cogs.tournaments.screens.standings import result_screen, standings_screen
from cogs.tournaments.service import ending, overviews
from cogs.tournaments.service.overviews import Overview
from cogs.tournaments.service.rules import has_result
from cogs.tournaments.service.stack import message_of
from db import tournaments
from db.database import Unavailable
from db.tournaments import Stage, Tournament

log = logging.getLogger(__name__)

REDRAW_SECONDS = 5
_NONCE_SECONDS = 60  # Discord posts a nonce only once for "a few minutes", and a try with its retries takes time too
_CLOCK_ERROR_SECONDS = 86_400
_OUT_OF_REACH = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


class TournamentMessages(LiveMessages[Overview]):
    kind = "tournament"

    def __init__(self, bot: BlackjackBot, tasks: Tasks) -> None:
        super().__init__(bot)
        self._tasks = tasks  # any may be cancelled, since the next start takes up what is left
        self._drawn_at = TTLCache[int, float](100_000, REDRAW_SECONDS, lambda: time.monotonic())
        self._waiting: set[int] = set()  # tournaments that wait for their next redraw
        self._unposted: set[int] = set()  # those whose result is known never to have been sent
        self._nonce_is_live = TTLCache[int, bool](100_000, _NONCE_SECONDS, lambda: time.monotonic())
        self._locks = Locks()

    async def read(self, message: MessageRef) -> Overview:
        return await self.database.read(overviews.overview, message.id)

    def screen(self, message: MessageRef, state: Overview) -> Screen:
        return standings_screen(language_of(state.tournament.language), state)

    async def record(self, message: MessageRef, state: Overview, in_reach: bool) -> None:
        if state.tournament.message_id is not None or state.tournament.voided:
            self._drawn_at[message.id] = time.monotonic()  # the wait for the next redraw starts now
            return
        await self.database.write(tournaments.update, message.id, message_id=message.message_id or 0)
        if self.screen(message, await self.read(message)) != self.screen(message, state):
            self.refresh(message)

    async def draw(self, message: MessageRef) -> Frame:
        self._drawn_at[message.id] = time.monotonic()
        return await super().draw(message)

    def refresh(self, message: MessageRef) -> None:
        """Queue an edit of the standings, at most once in REDRAW_SECONDS."""
        if message.message_id and message.id not in self._waiting:
            self._waiting.add(message.id)
            self._tasks.start(self._refresh_when_due(message))

    async def _refresh_when_due(self, message: MessageRef) -> None:
        while (drawn_at := self._drawn_at.get(message.id)) is not None:
            await background.sleep(max(drawn_at + REDRAW_SECONDS - time.monotonic(), 0.1))
        self._waiting.discard(message.id)
        self._drawn_at[message.id] = time.monotonic()
        super().refresh(message)

    async def announce(self, responder: Responder, tournament: Tournament) -> None:
        """Answer with a new tournament's message. If that fails, the timer posts it."""
        async with self._locks[tournament.id]:
            await self.post(responder, message_of(tournament))

    def follow_up(self, tournament: Tournament) -> None:
        """Redraw a running tournament, and start any posting or settling that is due. The timer retries until done."""
        if tournament.stage is Stage.RUNNING:
            self.refresh(message_of(tournament))
        self._tasks.start(self._follow_up(tournament.id))

    async def _follow_up(self, tournament_id: int) -> None:
        try:
            async with self._locks[tournament_id]:
                tournament = await self.database.read(tournaments.find, tournament_id)
                if tournament and tournament.stage in (Stage.SETTLING, Stage.ANNOUNCING):
                    await self._end(tournament)
                elif tournament and tournament.stage is Stage.RUNNING and tournament.message_id is None:
                    await self._open(tournament)
                elif tournament and tournament.voided and tournament.deadline is not None:
                    await self._show_void(tournament)
        except Unavailable as error:
            log.warning("tournament=%d is waiting for the database: %s", tournament_id, error)
        except SEND_ERRORS as error:
            log.warning("tournament=%d is waiting for Discord: %s", tournament_id, describe(error))

    async def _open(self, tournament: Tournament) -> None:
        """Post the message of a tournament that has none: a weekly one, or one whose first post failed."""
        message, message_id = message_of(tournament), 0
        with _unless_out_of_reach(tournament):
            message_id = await self._earlier_post(tournament, TournamentButton.ENTER, tournament.starts_at) or 0
            if not message_id:
                screen = self.screen(message, await self.read(message))
                message_id = await self.outbox.post(tournament.channel_id, screen, nonce=f"open:{tournament.id}")
        await self.database.write(tournaments.update, tournament.id, message_id=message_id)
        self.refresh(message._replace(message_id=message_id))  # the post may be from an earlier try

    async def _end(self, tournament: Tournament) -> None:
        """Settle a closed tournament, redraw its message, and post its result."""
        if tournament.stage is Stage.SETTLING:
            self._unposted.add(tournament.id)
        await ending.settle(self.database, self.bot.workers.grading, tournament.id)
        shown = await self.database.read(overviews.overview, tournament.id)
        tournament, reached, result_id = shown.tournament, shown.tournament.voided, None
        redrawn = await self.outbox.redraw_now(self.redraw(message_of(tournament))) if tournament.message_id else None
        if redrawn is Redrawn.FAILED:
            return  # the timer tries again, which it would not do once the tournament is over
        if has_result(tournament):
            with _unless_out_of_reach(tournament):
                result_id = await self._post_result(shown)
                reached = True
        if reached and redrawn is Redrawn.OUT_OF_REACH:  # the post may have unarchived its thread
            await self.outbox.redraw_now(self.redraw(message_of(tournament)))
        await self.database.write(ending.announced, tournament.id, reached=reached, result_id=result_id)
        self._unposted.discard(tournament.id)

    async def _show_void(self, tournament: Tournament) -> None:
        """Redraw a void tournament's message and its result, and then take it off the timer."""
        for message_id in filter(None, (tournament.message_id, tournament.result_id)):
            redraw = self.redraw(message_of(tournament)._replace(message_id=message_id))
            if await self.outbox.redraw_now(redraw) is Redrawn.FAILED:
                return
        await self.database.write(tournaments.update, tournament.id, deadline=None)

    async def _post_result(self, shown: Overview) -> int | None:
        """Post the result once, and return its ID. If the nonce may have lapsed, first look for an earlier post."""
        tournament = shown.tournament
        if tournament.id not in self._nonce_is_live:
            if tournament.id not in self._unposted:
                earlier = await self._earlier_post(tournament, TournamentButton.REMATCH, tournament.ends_at)
                if earlier:
                    return earlier
                if earlier is None and not 0 <= clock() - tournament.ends_at < _NONCE_SECONDS:
                    log.warning(
                        "The result of tournament=%d may not have been posted, and without Read Message History there "
                        "is no telling. Its message's Result button and /tournament show it",
                        tournament.id,
                    )
                    return None
            self._unposted.discard(tournament.id)
            self._nonce_is_live[tournament.id] = True
        screen = result_screen(language_of(tournament.language), shown)
        return await self.outbox.post(tournament.channel_id, screen, nonce=f"result:{tournament.id}")

    async def _earlier_post(self, tournament: Tournament, button: Action, since: float) -> int | None:
        since_id = discord.utils.time_snowflake(datetime.fromtimestamp(since - _CLOCK_ERROR_SECONDS, UTC))
        after_id = max(since_id, tournament.message_id or 0)
        return await earlier_post.find(self.bot, tournament.channel_id, button.id(tournament.id), after_id)


@contextmanager
def _unless_out_of_reach(tournament: Tournament) -> Iterator[None]:
    """Log and suppress Discord's refusal of a channel that is gone or closed to the bot."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status not in _OUT_OF_REACH:
            raise
        log.warning("The channel of tournament=%d is out of reach: %s", tournament.id, error)
