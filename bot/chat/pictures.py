"""Decides whether an answer can carry its picture, and draws it. A picture must never make an answer late."""

import asyncio
import logging
import time
from collections.abc import Callable

from cachetools import TTLCache

from bot import metrics
from bot.chat.interaction import Interaction
from bot.ui.components import Screen
from bot.workers import Worker

log = logging.getLogger(__name__)

DRAWN_BY = 0.75  # seconds after the player acted, which leaves as long again to upload before the deferral
LONGEST_QUEUE = 100
PAUSE_SECONDS = 30
_WIDESPREAD = 5  # when pictures are paused in so many servers, the trouble is ours or Discord's


class Pictures:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._queued = 0
        self._paused = TTLCache[int | None, None](_WIDESPREAD, PAUSE_SECONDS, lambda: time.monotonic())

    async def draw(self, draw: Callable[[], Screen], interaction: Interaction, waited: float) -> Screen | None:
        """Draw a screen with its picture. Return None if the compact one should go instead."""
        if reason := self._obstacle(interaction, waited):
            self.left_out(reason)
            return None
        self._queued += 1
        try:
            async with asyncio.timeout(DRAWN_BY - waited):
                return await self._worker.start(draw)
        except TimeoutError:
            self.left_out("busy")
        except Exception:
            log.exception("Could not draw a picture for interaction=%d", interaction.id)
            self.failed(interaction, "error")
        finally:
            self._queued -= 1
        return None

    def _obstacle(self, interaction: Interaction, waited: float) -> str | None:
        if not interaction.app_permissions.attach_files:  # Discord sets it in every DM
            return "not_allowed"
        if waited >= DRAWN_BY:
            return "late"
        if _place(interaction) in self._paused or len(self._paused) >= _WIDESPREAD:
            return "paused"
        return "busy" if self._queued >= LONGEST_QUEUE else None

    def left_out(self, reason: str) -> None:
        metrics.PICTURES_LEFT_OUT.labels(reason).inc()

    def failed(self, interaction: Interaction, reason: str) -> None:
        """Count a picture that failed, and pause pictures in its server, so that the next moves do not pay for it."""
        self.left_out(reason)
        self._paused[_place(interaction)] = None


def _place(interaction: Interaction) -> int | None:
    return interaction.guild_id or interaction.channel_id
