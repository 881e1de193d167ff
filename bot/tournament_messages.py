"""Keeps each tournament's standings true, and sees its end through to the result."""

import logging
import time
from functools import partial
from http import HTTPStatus

import discord
from cachetools import TTLCache

from bot.background import Tasks, pause
from bot.delivery import Exchange
from bot.language.catalogue import language_of
from bot.outbox import Frame, Outbox, Redraw
from bot.sending import SEND_ERRORS, describe
from bot.services.together import tournament_clock, tournament_end, tournament_views
from bot.services.workers import Lane, Locks
from bot.timers import Timed
from bot.ui.kit import Screen
from bot.ui.together.tournament import result_screen, standings_screen
from db import tournaments
from db.database import Database, Unavailable
from db.tournaments import Stage, Tournament

log = logging.getLogger(__name__)

REDRAW_SECONDS = 5
_OUT_OF_REACH = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


def _standings(shown: tournament_views.Overview) -> Screen:
    return standings_screen(language_of(shown.tournament.language), shown)


class TournamentMessages:
    def __init__(self, database: Database, outbox: Outbox, grading: Lane) -> None:
        self._database = database
        self._outbox = outbox
        self._grading = grading
        self._drawn_at = TTLCache[int, float](100_000, REDRAW_SECONDS, lambda: time.monotonic())
        self._waiting: set[int] = set()  # for their next redraw
        self._turns = Locks()
        self.tasks = Tasks()  # any may be cancelled, since the next start takes up what is left
        self.timed = Timed(
            name="tournament",
            deadlines=tournaments.deadlines,
            expire=tournament_clock.expire,
            resume=tournament_clock.resume,
            changed=self.follow_up,
        )

    async def post(self, exchange: Exchange, tournament_id: int) -> None:
        """Answer with a new tournament's message. If that fails, the timer posts it."""
        async with self._turns[tournament_id]:
            shown = await self._database.read(tournament_views.overview, tournament_id)
            if message_id := await exchange.show(_standings(shown)):
                await self._posted(shown, message_id)

    async def _posted(self, shown: tournament_views.Overview, message_id: int) -> None:
        await self._database.write(tournament_clock.posted, shown.tournament.id, message_id)
        now = await self._database.read(tournament_views.overview, shown.tournament.id)
        if _standings(now) != _standings(shown):
            self.refresh(now.tournament)

    def refresh(self, tournament: Tournament) -> None:
        if tournament.message_id and tournament.id not in self._waiting:
            self._waiting.add(tournament.id)
            self.tasks.start(self._queue_in_turn(tournament.id, self._redraw(tournament)))

    def _redraw(self, tournament: Tournament) -> Redraw:
        assert tournament.message_id
        return Redraw(tournament.channel_id, tournament.message_id, partial(self._draw, tournament.id), urgent=False)

    async def _queue_in_turn(self, tournament_id: int, redraw: Redraw) -> None:
        while (drawn_at := self._drawn_at.get(tournament_id)) is not None:
            await pause(max(drawn_at + REDRAW_SECONDS - time.monotonic(), 0.1))
        self._waiting.discard(tournament_id)
        self._drawn_at[tournament_id] = time.monotonic()
        self._outbox.queue(redraw)

    async def _draw(self, tournament_id: int) -> Frame:
        async def start_the_wait(seen: bool = False) -> None:
            self._drawn_at[tournament_id] = time.monotonic()

        await start_the_wait()
        shown = await self._database.read(tournament_views.overview, tournament_id)
        return Frame(_standings(shown), start_the_wait)

    def follow_up(self, tournament: Tournament) -> None:
        """Do whatever a change of stage calls for. The timer asks again until it is done."""
        if tournament.stage is Stage.RUNNING:
            self.refresh(tournament)
        self.tasks.start(self._follow_up(tournament.id))

    async def _follow_up(self, tournament_id: int) -> None:
        try:
            async with self._turns[tournament_id]:
                tournament = await self._database.read(tournaments.find, tournament_id)
                if tournament and tournament.stage in (Stage.SETTLING, Stage.ANNOUNCING):
                    await self._end(tournament_id)
                elif tournament and tournament.stage is Stage.RUNNING and tournament.message_id is None:
                    shown = await self._database.read(tournament_views.overview, tournament_id)
                    await self._posted(shown, await self._send(tournament, "open", _standings(shown)))
        except Unavailable as error:
            log.warning("tournament=%d is waiting for the database: %s", tournament_id, error)
        except SEND_ERRORS as error:
            log.warning("tournament=%d is waiting for Discord: %s", tournament_id, describe(error))

    async def _end(self, tournament_id: int) -> None:
        await tournament_end.settle(self._database, self._grading, tournament_id)
        shown = await self._database.read(tournament_views.overview, tournament_id)
        tournament = shown.tournament
        if tournament.message_id and not await self._outbox.redraw_now(self._redraw(tournament)):
            return  # once it is over, nothing would draw it again after a restart
        reached = not tournament.has_result or bool(
            await self._send(tournament, "result", result_screen(language_of(tournament.language), shown))
        )
        await self._database.write(tournament_end.announced, tournament_id, reached=reached)

    async def _send(self, tournament: Tournament, what: str, screen: Screen) -> int:
        """0 if the channel is out of reach. For a few minutes Discord posts a nonce only once, even across a kill."""
        try:
            return await self._outbox.post(tournament.channel_id, screen, nonce=f"{what}:{tournament.id}")
        except discord.HTTPException as error:
            if error.status not in _OUT_OF_REACH:
                raise
            log.warning("The channel of tournament=%d is out of reach: %s", tournament.id, error)
            return 0
