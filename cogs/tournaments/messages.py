"""Keeps each tournament's standings true, and sees its end through to the result."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from http import HTTPStatus

import discord
from cachetools import TTLCache

from bot.background import Tasks, pause
from bot.chat import earlier_post
from bot.chat.discord_clock import clock
from bot.chat.outbox import Frame, Outbox, Redraw, Redrawn
from bot.chat.responder import Responder
from bot.chat.sending import SEND_ERRORS, describe
from bot.chat.timers import Timed
from bot.language.catalogue import language_of
from bot.ui.components import Action, Screen
from bot.workers import Locks, Worker
from cogs.tournaments.screens.standings import result_screen, standings_screen
from cogs.tournaments.service import ending, overviews, schedule
from db import tournaments
from db.database import Database, Unavailable
from db.tournaments import Stage, Tournament

log = logging.getLogger(__name__)

REDRAW_SECONDS = 5
_NONCE_SECONDS = 60  # Discord posts a nonce only once for "a few minutes", and a try with its retries takes time too
_CLOCK_ERROR_SECONDS = 86_400
_OUT_OF_REACH = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


def _standings(shown: overviews.Overview) -> Screen:
    return standings_screen(language_of(shown.tournament.language), shown)


class TournamentMessages:
    def __init__(self, client: discord.Client, database: Database, outbox: Outbox, grading: Worker) -> None:
        self._client = client
        self._database = database
        self._outbox = outbox
        self._grading = grading
        self._drawn_at = TTLCache[int, float](100_000, REDRAW_SECONDS, lambda: time.monotonic())
        self._waiting: set[int] = set()  # for their next redraw
        self._unposted: set[int] = set()  # those whose result is known never to have been sent
        self._nonce_holds = TTLCache[int, bool](100_000, _NONCE_SECONDS, lambda: time.monotonic())
        self._turns = Locks()
        self.tasks = Tasks()  # any may be cancelled, since the next start takes up what is left
        self.timed = Timed(
            name="tournament",
            deadlines=tournaments.deadlines,
            expire=schedule.expire,
            resume=schedule.resume,
            changed=self.follow_up,
        )

    async def post(self, responder: Responder, tournament_id: int) -> None:
        """Answer with a new tournament's message. If that fails, the timer posts it."""
        async with self._turns[tournament_id]:
            shown = await self._database.read(overviews.overview, tournament_id)
            if message_id := await responder.show(_standings(shown)):
                await self._posted(shown, message_id)

    async def _posted(self, shown: overviews.Overview, message_id: int) -> None:
        await self._database.write(schedule.posted, shown.tournament.id, message_id)
        now = await self._database.read(overviews.overview, shown.tournament.id)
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
        shown = await self._database.read(overviews.overview, tournament_id)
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
        """Posts the message of one that has none: a week's, or one whose first answer failed or was cut off."""
        message_id = 0
        with _unless_out_of_reach(tournament):
            message_id = await self._earlier_post(tournament, Action.ENTER, tournament.starts_at) or 0
            if not message_id:
                shown = await self._database.read(overviews.overview, tournament.id)
                message_id = await self._send(tournament, "open", _standings(shown))
        await self._database.write(schedule.posted, tournament.id, message_id)
        self.refresh(replace(tournament, message_id=message_id))  # an earlier try may be the one that landed

    async def _end(self, tournament: Tournament) -> None:
        if tournament.stage is Stage.SETTLING:
            self._unposted.add(tournament.id)
        await ending.settle(self._database, self._grading, tournament.id)
        shown = await self._database.read(overviews.overview, tournament.id)
        tournament, reached, result_id = shown.tournament, shown.tournament.voided, None
        redrawn = await self._outbox.redraw_now(self._redraw(tournament)) if tournament.message_id else None
        if redrawn is Redrawn.FAILED:
            return  # once it is over, nothing would draw it again after a restart
        if tournament.has_result:
            with _unless_out_of_reach(tournament):
                result_id = await self._post_result(shown)
                reached = True
        if reached and redrawn is Redrawn.OUT_OF_REACH:  # a post opens a thread that the bot may not unarchive
            await self._outbox.redraw_now(self._redraw(tournament))
        await self._database.write(ending.announced, tournament.id, reached=reached, result_id=result_id)
        self._unposted.discard(tournament.id)

    async def _show_void(self, tournament: Tournament) -> None:
        """Draw its own message and its result again, which both then say that it is void."""
        for message_id in filter(None, (tournament.message_id, tournament.result_id)):
            redraw = self._redraw(replace(tournament, message_id=message_id))
            if await self._outbox.redraw_now(redraw) is Redrawn.FAILED:
                return
        await self._database.write(ending.shown_void, tournament.id)

    async def _post_result(self, shown: overviews.Overview) -> int | None:
        """Returns its id. Past the life of its nonce, a try is made only if the channel shows that none has landed."""
        tournament = shown.tournament
        if tournament.id not in self._nonce_holds:
            if tournament.id not in self._unposted:
                earlier = await self._earlier_post(tournament, Action.REMATCH, tournament.ends_at)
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
            self._nonce_holds[tournament.id] = True
        return await self._send(tournament, "result", result_screen(language_of(tournament.language), shown))

    async def _earlier_post(self, tournament: Tournament, button: Action, since: float) -> int | None:
        since_id = discord.utils.time_snowflake(datetime.fromtimestamp(since - _CLOCK_ERROR_SECONDS, UTC))
        after_id = max(since_id, tournament.message_id or 0)
        return await earlier_post.find(self._client, tournament.channel_id, button.id(tournament.id), after_id)

    async def _send(self, tournament: Tournament, what: str, screen: Screen) -> int:
        return await self._outbox.post(tournament.channel_id, screen, nonce=f"{what}:{tournament.id}")


@contextmanager
def _unless_out_of_reach(tournament: Tournament) -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.status not in _OUT_OF_REACH:
            raise
        log.warning("The channel of tournament=%d is out of reach: %s", tournament.id, error)
