"""Faults that the first release had, each as a patch that puts it back, to prove that the simulation finds them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple
from unittest.mock import patch

from bot.delivery import Exchange
from db import players, tables
from db.database import Transaction
from tools.chaos.world import Invariant

_save, _hold = tables.save, players.hold


class Mended(NamedTuple):
    breaks: Invariant
    target: str
    stand_in: object

    def put_back(self) -> AbstractContextManager[object]:
        return patch(self.target, self.stand_in)


def _returning(value: object) -> Callable[..., Any]:
    async def stand_in(*_: object) -> object:
        return value

    return stand_in


async def _save_with_the_clock_running(tx: Transaction, table: tables.Table, **options: bool) -> None:
    if table.playing:
        table.unseen = 0
    await _save(tx, table, **options)


async def _queue_behind_the_answer(exchange: Exchange) -> None:
    await exchange.interaction.response.defer()


async def _hold_by_claiming(tx: Transaction, player_id: int) -> players.Player:
    with patch("db.players.hold", _hold):
        return await players.claim(tx, player_id)


MENDED = {
    "clock-runs-unseen": Mended(Invariant.FULL_TURN, "db.tables.save", _save_with_the_clock_running),
    "silence-unnoticed": Mended(Invariant.FULL_TURN, "bot.client.BlackjackBot._probe", _returning(True)),
    "clock-step-unnoticed": Mended(Invariant.FULL_TURN, "bot.timers._STEP_SECONDS", float("inf")),
    "edits-unpaced": Mended(Invariant.RATE, "bot.pace.Pace.wait_for_slot", _returning(None)),
    "late-press-bets": Mended(Invariant.IN_TIME, "bot.delivery.Exchange.require_in_time", _returning(None)),
    "slow-answer-unacknowledged": Mended(
        Invariant.ANSWERED, "bot.delivery.Exchange._overtake", _queue_behind_the_answer
    ),
    "old-button-revives": Mended(Invariant.FORGOTTEN, "db.players.hold", _hold_by_claiming),
}

# Each found a fault. A change to the bot or the simulation changes what a seed does, so tests hold those faults too.
KEPT_SEEDS = (1, 3, 7, 1060, 5004, 5006, 5066, 5075, 6006, 10012, 20046, 20060, 20090, 30131, 40088, 40123)
