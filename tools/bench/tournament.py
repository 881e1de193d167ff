"""500 entrants at once beside 500 solo players, and what other players feel while the end is settled."""

import asyncio
import random
import time
from collections.abc import Callable
from statistics import median

from db.connection import open_database
from db.database import Database, Transaction
from tools.bench.flood import bystanders
from tools.bench.rig import PLAYERS, Rig, product, show, show_waits, spread
from tools.loopback.exchange import Exchange
from tools.loopback.message import Message
from tools.loopback.server import User
from tools.players import leave_a_hand_open, play_hands

_ENTRANTS = 500
_HANDS = 5  # fewer than the usual twenty, so entering weighs more
_REPEATS = 3
_BYSTANDERS = 5
_CALM_SECONDS = 5


async def _crowd_plays(rig: Rig, begin: Callable[[User], Exchange], hands: int) -> list[tuple[User, Message]]:
    """All are in mid-game together. They take turns by the hand, so as many presses wait as in the speed part."""
    turn = asyncio.Semaphore(PLAYERS)

    async def play(user: User) -> tuple[User, Message]:
        rng = random.Random(user.id)
        async with turn:
            screen = await begin(user)
        for _ in range(hands):
            async with turn:
                screen = await play_hands(user, screen, 1, rng)
        return user, screen

    return await asyncio.gather(*[play(rig.discord.new_user()) for _ in range(_ENTRANTS)])


async def _cpu_ms(rig: Rig, begin: Callable[[User], Exchange], last_words: str) -> float:
    """For one interaction, with grading and the standings' edits."""
    cpu, sent = rig.cpu_seconds, rig.discord.interactions
    played = await _crowd_plays(rig, begin, _HANDS)
    assert all(last_words in screen.text for _, screen in played)
    await rig.graded()
    return 1000 * (rig.cpu_seconds - cpu) / (rig.discord.interactions - sent)


async def _solo_then_tournament(rig: Rig, database: Database) -> tuple[float, float]:
    """After the first, both sides press the same buttons."""
    solo_ms = await _cpu_ms(rig, lambda user: user.slash("deal"), "Balance")
    board = await _open(rig)
    entrant_ms = await _cpu_ms(rig, lambda user: user.press(board, "Play"), "You are done")
    await _end(rig, database)
    return solo_ms, entrant_ms


async def _open(rig: Rig) -> Message:
    return await rig.discord.new_user().slash("tournament", hands=_HANDS)


async def _run_out_of_time(tx: Transaction) -> None:
    await tx.run("UPDATE tournaments SET ends_at = $1, deadline = $1 WHERE stage = 'running'", tx.now)


async def _any_is(tx: Transaction, stage: str) -> bool:
    return await tx.row("SELECT 1 FROM tournaments WHERE stage = $1", stage) is not None


async def _end(rig: Rig, database: Database) -> tuple[float, list[float]]:
    """Seconds from the close to the result, and those that each of the other players' presses took meanwhile."""
    posted = asyncio.Event()
    rig.discord.rest.watchers.append(lambda screen, _: posted.set() if screen.button("Rematch") else None)

    async def bystander() -> list[float]:
        times = []
        while not posted.is_set():
            times += await bystanders(rig, 0.001)
        return times

    await database.write(_run_out_of_time)
    while await database.read(_any_is, "running"):  # noqa: ASYNC110
        await asyncio.sleep(0.005)
    closed, others = time.perf_counter(), asyncio.gather(*[bystander() for _ in range(_BYSTANDERS)])
    await asyncio.wait_for(posted.wait(), 120)
    seconds = time.perf_counter() - closed
    rig.discord.rest.watchers.pop()
    return seconds, [each for times in await others for each in times]


async def _leave_hands_open(rig: Rig, board: Message) -> None:
    for user, picker in await _crowd_plays(rig, lambda user: user.press(board, "Play"), 0):
        await leave_a_hand_open(user, picker)


async def run(database_url: str | None) -> None:
    async with product(database_url) as rig, open_database(rig.database_url or "", create=False) as database:
        _, *pairs = [await _solo_then_tournament(rig, database) for _ in range(1 + _REPEATS)]
        await _leave_hands_open(rig, await _open(rig))
        await rig.graded()
        before = await asyncio.gather(*[bystanders(rig, _CALM_SECONDS) for _ in range(_BYSTANDERS)])
        seconds, during = await _end(rig, database)
    calm, ratios = [each for times in before for each in times], [entrant / solo for solo, entrant in pairs]
    for name, side in zip(("a solo interaction", "an entrant's interaction"), zip(*pairs, strict=True), strict=True):
        show(name, f"{median(side):.2f} ms CPU")
    show("CPU against solo", spread(ratios), "at most 1.2", median(ratios) <= 1.2)
    show(f"the end, with {_ENTRANTS} hands open", f"{seconds:.2f} s")
    show_waits("others before it", calm)
    show_waits("others during it", during)
    show("  ratio of the medians", f"{median(during) / median(calm):.2f}")
    show("  the longest wait, as a share of the end", f"{max(during) / seconds:.0%}")
