"""Answers with a solo round or its bet picker, for /deal, tournaments and the coach alike."""

import asyncio
from contextlib import suppress

from bot.chat.responder import Responder
from bot.client import BlackjackBot
from bot.play import grader
from cogs.solo.screens.picker import picker_screen
from cogs.solo.screens.round import round_screen
from cogs.solo.service import Picker, SoloRound
from db.database import Unavailable

GRADING_SECONDS = 0.5


async def show_solo(
    bot: BlackjackBot, responder: Responder, state: Picker | SoloRound, *, in_place: bool = False
) -> None:
    """Answer with a bet picker or a round. A result waits a moment for its grades, if it has none yet."""
    send = responder.replace if in_place else responder.show
    if isinstance(state, Picker):
        await send(picker_screen(responder.language, state))
        return
    responder.round_id = state.round_id
    if state.status.redraw and not state.note:
        bot.refresh(state.status.redraw)
    if state.ungraded:
        with suppress(Unavailable, TimeoutError):  # the background grader does it later
            async with asyncio.timeout(GRADING_SECONDS):
                graded, badges = await grader.grade_now(
                    bot.database, bot.workers.grading, state.player_id, state.ungraded
                )
                state = state._replace(graded=graded, badges=badges)
    await send(round_screen(responder.language, state, bot.faces, bot.cards))
