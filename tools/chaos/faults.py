"""What goes wrong. A storm has a few kinds of fault, as all at once would leave nothing working to break."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tools.chaos.disk import Disk
from tools.chaos.host import Host
from tools.chaos.wire import REQUEST_FAULTS, Wire
from tools.chaos.world import World
from tools.loopback.payloads import Place

_SHARED = "SELECT message_id FROM shared_tables UNION SELECT message_id FROM tournaments"
_SECONDS = (0.5, 3, 3, 12, 12, 40, 90)


class Faults:
    def __init__(self, world: World, wire: Wire, disk: Disk, host: Host, places: list[Place]) -> None:
        self._world, self._wire, self._disk, self._host = world, wire, disk, host
        self._places = places
        self._chance = world.chance("faults")
        self._cures: dict[object, Callable[[], object]] = {}  # of the faults that last, and are in force

    async def storm(self, seconds: float) -> None:
        chance, end = self._chance, self._world.now + seconds
        self._wire.odds = {
            fault: chance.choice((0.003, 0.02, 0.1)) for fault in REQUEST_FAULTS if chance.random() < 0.5
        }
        every = (
            *(self._crash, self._restart, self._silence, self._hang_up, self._outage, self._step_clock),
            *(self._delete_message, self._bar_channel, self._break_channel),
            *(self._lock_database, self._fill_disk, self._slow_disk),
        )
        sure = every[self._world.seed % len(every)]  # so that any twelve seeds in a row meet every kind
        kinds, gap = [sure, *chance.sample(every, chance.randint(0, 4))], chance.choice((8, 20, 45))
        await asyncio.sleep(chance.uniform(0.3, 0.9) * min(seconds, 20))
        sure()
        while (wait := chance.expovariate(1 / gap)) < end - self._world.now:
            await asyncio.sleep(wait)
            chance.choice(kinds)()
        await asyncio.sleep(end - self._world.now)
        self._wire.odds = {}
        for key in list(self._cures):
            self._cure(key)

    def _lasting(self, fault: str, cure: Callable[[], object], about: object = "", seconds: float = 0) -> None:
        self._world.strike(fault, about)
        self._cures[fault, about] = cure
        seconds = seconds or self._chance.random() * self._chance.choice(_SECONDS)
        asyncio.get_running_loop().call_later(seconds, self._cure, (fault, about))

    def _cure(self, key: object) -> None:
        if cure := self._cures.pop(key, None):
            self._world.note(f"cured {key}")
            cure()

    def _switch(self, fault: str, part: object, name: str) -> None:
        setattr(part, name, True)
        self._lasting(fault, partial(setattr, part, name, False))

    def _crash(self) -> None:
        self._host.stop(kill=True)

    def _restart(self) -> None:
        self._host.stop(kill=False)

    def _silence(self) -> None:
        if self._wire.sockets:
            socket = self._chance.choice(self._wire.sockets)
            socket.fall_silent()
            self._lasting("silent disconnect", socket.drop, self._world.now, self._chance.choice((3, 20, 150, 150)))

    def _hang_up(self) -> None:
        if self._wire.sockets:
            self._world.strike("disconnect")
            self._chance.choice(self._wire.sockets).drop()

    def _outage(self) -> None:
        self._switch("Discord down", self._wire, "down")

    def _step_clock(self) -> None:
        step = self._chance.choice((-1, 1)) * self._chance.choice((0.2, 2, 20, 60, 3_600))
        self._world.skew += step
        self._world.strike("clock step", step)

    def _delete_message(self) -> None:
        messages = self._wire.stage.messages
        if public := [key for key, message in messages.items() if not message.private]:
            shared = {str(message_id) for (message_id,) in self._disk.rows(_SHARED)}
            key = self._chance.choice([key for key in public[:-5] if key in shared] + public[-5:])
            self._world.strike("deleted message", key)
            del messages[key]

    def _bar_channel(self) -> None:
        barred, place = self._wire.stage.barred, self._chance.choice(self._places)
        barred.add(place)
        self._lasting("lost access", partial(barred.discard, place), place.channel_id)

    def _break_channel(self) -> None:
        broken, place = self._wire.broken, self._chance.choice(self._places)
        broken.setdefault(place, self._world.now)
        self._lasting("failing channel", partial(broken.pop, place), place.channel_id, self._chance.choice((0, 900)))

    def _lock_database(self) -> None:
        with suppress(sqlite3.OperationalError):
            self._disk.lock(True)
            self._lasting("locked database", partial(self._disk.lock, False))

    def _fill_disk(self) -> None:
        self._switch("full disk", self._disk, "full")

    def _slow_disk(self) -> None:
        self._switch("slow disk", self._disk, "slow")
