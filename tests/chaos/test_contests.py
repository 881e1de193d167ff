"""What the simulation demands of a tournament's end."""

import asyncio

import pytest

from tests.chaos.scripted import Person, run_script
from tests.chaos.steps import fail_once, showing
from tools.chaos.stage import PRESS, Role
from tools.chaos.wire import Reply
from tools.chaos.world import Invariant
from tools.loopback.server import until


class Manager(Person):
    def _send(self, data, pressed):
        return self.discord.rest.send(self.id, self.place, PRESS, data, pressed, Role.MODERATOR)


@pytest.mark.parametrize("notice_shown", [True, False])
def test_a_result_made_void_before_it_is_posted_needs_the_void_notice_instead(notice_shown):
    async def script(run, people):
        manager = Manager(people[1].discord, people[1].id, people[1].place)
        board = await people[0].slash("tournament", lasts="10 minutes")
        await people[0].press(board, "Play")
        fail_once(run, "POST", "/channels/", lands=False, reply=Reply(503, {"code": 0, "message": "Unavailable"}))
        await until(lambda: any("is waiting for Discord" in line for line in run.host.log), 700)
        ended = run.stage.messages[board.id]
        screen = await manager.press(ended, "Result")
        for label in ("Manage", "Void the result", "Yes, void it"):
            screen = await manager.press(screen, label)
        await asyncio.sleep(70)
        assert run.disk.rows("SELECT stage, voided FROM tournaments") == [("over", 1)]
        assert not showing(run, "Tournament result")
        if not notice_shown:
            run.stage.messages[board.id] = ended
        run.contests.require_all_announced()

    breach = run_script(script).breach
    assert (breach and breach.invariant) == (None if notice_shown else Invariant.MATCHES)
