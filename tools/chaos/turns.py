"""Nobody is stood without a full turn on screen."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from bot.play import gameplay
from cogs.tables.buttons import TableButton
from db import rounds
from db import tables as stored_tables
from tools.chaos.controls import read_id
from tools.chaos.disk import Disk
from tools.chaos.host import Host
from tools.chaos.screens import Screens
from tools.chaos.stage import Ask, Stage
from tools.chaos.wire import Wire
from tools.chaos.world import Invariant, World
from tools.loopback.message import Message
from tools.loopback.payloads import Place

_SLACK_SECONDS = 0.5  # the bot takes a step of the clock that is under a quarter of a second for jitter
_SERVED_WITHIN = 15  # of a deadline
_COUNTDOWN = re.compile(r"<t:(\d+):R>")
_COUNTDOWN_SLACK_SECONDS = 5


@dataclass
class _Turn:
    """Its seconds count only while it is on a message and the bot could hear a press."""

    messages: set[str] = field(default_factory=set)
    seconds: float = 0
    since: float = 0  # on its shard's count of such seconds


class Turns:
    def __init__(self, world: World, stage: Stage, wire: Wire, disk: Disk, host: Host, screens: Screens) -> None:
        self._world, self._stage, self._wire, self._disk, self._screens = world, stage, wire, disk, screens
        self._shards = host.shards
        self._turns: defaultdict[tuple[int, int], _Turn] = defaultdict(_Turn)  # by round and step
        self._showing: dict[str, _Turn] = {}  # by message
        self._heard = [(0.0, 0.0, False)] * host.shards  # seconds so far, as of when, and whether they run on
        stage.watchers.append(self._landed)
        disk.listeners["stood"].append(self._stood)
        wire.on_link = self._relink
        host.on_turned_away = self._turned_away

    def _hearing(self, shard: int) -> float:
        seconds, as_of, running = self._heard[shard]
        return seconds + (self._world.now - as_of if running else 0)

    def _relink(self) -> None:
        self._heard = [(self._hearing(each), self._world.now, self._wire.hears(each)) for each in range(self._shards)]

    def _count(self, turn: _Turn, place: Place) -> _Turn:
        now = self._hearing(place.shard(self._shards))
        turn.seconds += now - turn.since if turn.messages else 0
        turn.since = now
        return turn

    def _landed(self, message: Message, _: object) -> None:
        if message.private:
            return
        place = Place.of_channel(int(message.payload["channel_id"]))
        if before := self._showing.pop(message.id, None):
            self._count(before, place).messages.discard(message.id)
        if key := self._screens.turn_on(message):
            self._showing[message.id] = turn = self._count(self._turns[key], place)
            turn.messages.add(message.id)
            self._check_countdown(message, key[0])

    def _check_countdown(self, message: Message, round_id: int) -> None:
        """After a step of its clock the bot needs an interaction to learn Discord's time again."""
        if not self._world.struck["clock step"] and (countdown := _COUNTDOWN.search(message.text)):
            left = int(countdown[1]) - self._world.true_time()
            allowed = self._disk.rows("SELECT turn_seconds FROM shared_tables WHERE round_id = ?", round_id)
            if any(left > seconds + _COUNTDOWN_SLACK_SECONDS for (seconds,) in allowed):
                self._world.fail(Invariant.FULL_TURN, f"message {message.id} promises {left:.0f} s")

    def _turned_away(self, ask: Ask) -> None:
        """The database refused a move, so its player is owed the turn again."""
        action, args = read_id(ask.custom_id) if ask.custom_id else ("", {})
        if action == TableButton.MOVE:
            self._count(self._turns[int(args["round_id"]), int(args["step"])], ask.place).seconds = 0

    def _stood(self, _: object, round_id: int) -> None:
        """Told before the commit, so the database still holds the turn that has run out."""
        stored = self._disk.read(rounds.find, round_id)
        table = self._disk.read(stored_tables.find, stored.table_id) if stored and stored.table_id else None
        if stored is None or table is None:
            return
        given_up_at = self._stage.out_of_reach.get(str(table.message_id), float("-inf"))
        just_given_up = self._world.now - given_up_at < table.turn_seconds + _SERVED_WITHIN
        if just_given_up or str(table.message_id) not in self._stage.messages:
            self._world.counts["stood out of reach"] += 1
            return
        self._world.counts["stood by the clock"] += 1
        step = gameplay.button_step(stored.as_it_stands().view)
        seconds = self._count(self._turns[round_id, step], Place.of_channel(table.channel_id)).seconds
        if seconds < table.turn_seconds - _SLACK_SECONDS:
            had = f"{seconds:.1f} of {table.turn_seconds} s"
            self._world.fail(Invariant.FULL_TURN, f"step {step} of round {round_id} at table {table.id} had {had}")
