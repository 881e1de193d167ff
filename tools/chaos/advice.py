"""/advise on one's own open hand is answered only where hints are on, and then counts as one."""

import re
from collections.abc import Iterable
from typing import Any

from blackjack.cards import POINTS, RANK_POINTS
from cogs.daily.service import open_questions
from db import rounds
from tools.chaos.disk import Disk
from tools.chaos.stage import Stage
from tools.chaos.world import Invariant, World
from tools.loopback.message import Message

_PLAINLY_TYPED = re.compile(r"((?:[A2-9TJQK] ){2,})vs ([A2-9TJQK])")
_OPEN = "SELECT round_id, seat FROM seats WHERE player_id = ? AND net IS NULL"


def _question(hand: Iterable[int], upcard: int) -> tuple[list[int], int]:
    return sorted(hand), upcard


class Advice:
    def __init__(self, world: World, stage: Stage, disk: Disk) -> None:
        self._world, self._disk = world, disk
        self._advised: list[tuple[int, int, int]] = []  # as round, seat and the number of its move
        stage.watchers.append(self._landed)

    def _landed(self, message: Message, ask: Any) -> None:
        if ask is None or ask.payload["data"].get("name") != "advise" or "Best move" not in message.text:
            return
        options = {option["name"]: option["value"] for option in ask.payload["data"]["options"]}
        if not (typed := _PLAINLY_TYPED.fullmatch(options["hand"])):
            return
        asked = _question(map(RANK_POINTS.__getitem__, typed[1].split()), RANK_POINTS[typed[2]])
        if any(asked == _question(each.hand, each.upcard) for each in self._disk.read(open_questions, ask.user_id)):
            self._world.fail(Invariant.COACHED, f"{ask.what} gave away an answer in the daily")
        for round_id, seat in self._disk.rows(_OPEN, ask.user_id):
            stored = self._disk.read(rounds.find, round_id)
            assert stored is not None
            view = stored.as_it_stands().view
            hands = [map(POINTS.__getitem__, hand.cards) for hand in view.seats[seat].hands if not hand.closed]
            if not view.insuring and any(asked == _question(hand, POINTS[view.dealer[0]]) for hand in hands[:1]):
                self._advised.append((round_id, seat, len(stored.seats[seat].moves)))
                if stored.purse_id or not stored.hints:
                    self._world.fail(Invariant.COACHED, f"{ask.what} advised on round {round_id}, which has no hints")

    def require_all_marked(self) -> None:
        for round_id, seat, number in self._advised:
            stored = self._disk.read(rounds.find, round_id)
            for played in stored.seats[seat].moves[number:][:1] if stored else ():
                self._world.counts["advised moves checked"] += 1
                if not played.hinted:
                    self._world.fail(Invariant.COACHED, f"an advised move in round {round_id} counts as unaided")
