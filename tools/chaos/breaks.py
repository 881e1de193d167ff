"""A player who has been told that their break has begun is dealt no solo round."""

from cogs.solo.buttons import SoloButton
from tools.chaos.disk import Disk
from tools.chaos.stage import Ask, Stage
from tools.chaos.world import Invariant, World
from tools.loopback.exchange import Exchange
from tools.loopback.message import Message


class Breaks:
    def __init__(self, world: World, stage: Stage, disk: Disk) -> None:
        self._world = world
        self._resting: set[int] = set()  # no run lasts as long as a break
        stage.watchers.append(self._landed)
        disk.listeners["seated"].append(self._seated)

    def _landed(self, message: Message, ask: Exchange | None) -> None:
        if ask and "on a break until" in message.text:
            self._resting.add(ask.user_id)

    def _seated(self, ask: Ask | None, round_id: int, player_id: int, *_: object) -> None:
        # A table may still deal a bet that was placed before the break.
        is_solo = ask and (ask.custom_id or SoloButton.PLACE).startswith(SoloButton.PLACE)
        if is_solo and ask and ask.user_id == player_id in self._resting:
            self._world.fail(Invariant.RESTED, f"{player_id} was dealt round {round_id} during their break")
