"""Records release 1.0.0 into a folder. Run it in that release's checkout: python -m tests.release.record FOLDER

It plays the real process, stops it in the middle of everything, and dumps its database. Then it starts the process
again, finishes everything, uses every other control, and notes each press and what was stored in the end.
"""

import asyncio
import itertools
import json
import pkgutil
import random
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

from bot.services.table_bets import Betting
from bot.services.training import Topic

import blackjack
from blackjack.coach.grading import Kind
from blackjack.coach.puzzles import random_puzzle
from blackjack.payout import HandOutcome, Outcome, Result
from blackjack.rules import TABLES, Move
from bot.cli import main
from bot.settings import Settings
from bot.ui.kit import Action
from bot.ui.server_settings import Setting
from db import columns
from db.connection import sqlite_url
from db.ledger import Entry
from tests.release import surface
from tests.release.presses import controls, press_of, send, stored
from tools.loopback.payloads import Place
from tools.loopback.process import BotProcess
from tools.loopback.server import Loopback, until

ENUMS = (Action, Betting, Topic, Setting, Kind, Entry, Move, Result)


def public_names():
    names = ["bot.client:BlackjackBot", "bot.settings:Settings", "db.connection:open_database"]
    for module in pkgutil.walk_packages(blackjack.__path__, "blackjack."):
        for name in surface.defined_in(pkgutil.resolve_name(module.name)):
            names.append(f"{module.name}:{name}")
    for name in list(names):
        if isinstance(thing := pkgutil.resolve_name(name), type) and thing is not Settings:
            known = {*surface.describe(thing).get("fields", ()), *surface.describe(thing).get("members", ())}
            names += [f"{name}.{each}" for each in surface.defined_in(thing) if each not in known and each[:3] != "on_"]
    described = {name: surface.describe(pkgutil.resolve_name(name)) for name in sorted(names)}
    del described["bot.settings:Settings"]["parameters"]  # they are its settings, and pydantic's own
    return described


def spellings():
    played = [columns.Played(*each) for each in itertools.product(Move, (False, True), (False, True))]
    rules = [*TABLES.values(), replace(TABLES["casino"], hit_soft_17=True, decks=2, max_hands=3, min_bet=70)]
    outcomes = [Outcome((HandOutcome(("As", "Td"), 100, result, 250),), 50, 150) for result in Result]
    kinds = (Kind.HARD, Kind.SOFT, Kind.PAIR)
    puzzles = [random_puzzle(random.Random(0), TABLES["casino"], kind) for kind in kinds]
    return {
        "moves": {columns.dump_moves((each,)): [each] for each in played},
        "rules": {columns.dump_rules(each): asdict(each) for each in rules},
        "outcome": {columns.dump_outcome(each): each for each in outcomes},
        "puzzle": {columns.dump_puzzle(each): each for each in puzzles},
    }


class Session:
    def __init__(self, discord):
        self.discord = discord
        self.presses = []

    def offered(self, message, start, end=""):
        return [each for each in controls(self.discord.current(message), start) if each.endswith(end)]

    async def press(self, user, message, start, end="", **data):
        return await self.send(user, message, self.offered(message, start, end)[0], **data)

    async def send(self, user, message, custom_id, **data):
        self.presses.append(press_of(user, message, custom_id, **data))
        return await send(self.discord, self.presses[-1])

    async def finish(self, users, message):
        while moves := self.offered(message, ("move:", "tmove:"), (":stand", ":decline")):
            text = self.discord.current(message).text
            waited_for = [user for user in users if f"{user.id}>" in text.splitlines()[-1]] or users
            await self.send(waited_for[0], message, moves[0])

    async def solo_offering(self, move):
        user = self.discord.new_user()
        while not self.offered(message := await user.slash("deal", bet=10, table="casino"), "move:", f":{move}"):
            await self.finish([user], message)
        return user, message

    async def bet(self, user, table):
        await self.press(user, table, "tbet:", ":chip:100")
        await self.press(user, table, "tbet:", ":place:0")

    async def table_offering(self, channel, move):
        users = [self.discord.new_user(Place(0, channel)) for _ in range(2)]
        table = await users[0].slash("table", rules="casino")
        while True:
            for user in users:
                await self.bet(user, table)
            await self.press(users[0], table, "tbet:", ":deal:0")
            if self.offered(table, "tmove:", f":{move}"):
                return users, table
            await self.finish(users, table)

    async def answer(self, user, message, times):
        for _ in range(times):
            await self.press(user, message, ("daily:", "train:"), ":stand")


async def leave_everything_open(session):
    """Returns the coroutine that finishes it all."""
    discord, press, finish = session.discord, session.press, session.finish
    regular, leaver, manager = discord.new_user(), discord.new_user(), discord.new_user(Place(1))
    drills = []
    for topic, user in [(topic, discord.new_user()) for topic in Topic]:
        first = Topic.HARD if topic is Topic.MISTAKES else topic
        await session.answer(user, await user.slash("train", topic=first), 8)
        drills.append((user, await user.slash("train", topic=topic)))
    daily = await regular.slash("daily")
    await session.answer(regular, daily, 5)
    await regular.slash("fair", phrase="lück")
    for user in (regular,) * 6 + (leaver,):
        await finish([user], await user.slash("deal", bet=10))
    solos = {move: await session.solo_offering(move) for move in Move}
    await press(*solos[Move.STAND], "hint:")
    await press(manager, await manager.slash("settings"), "setting:turn:", values=["45"])
    result = await session.table_offering(1, "stand")
    await until(lambda: not session.offered(result[1], "tmove:"), 200)  # both seats time out
    insurance, turns = await session.table_offering(2, "insure"), await session.table_offering(3, "hit")
    await press(insurance[0][0], insurance[1], "tmove:", ":insure")
    holder, chooser = (discord.new_user(Place(0, 4)) for _ in range(2))
    betting = await holder.slash("table")
    await session.bet(holder, betting)
    await press(chooser, betting, "tbet:", ":chip:100")

    async def finish_everything():
        for ending in (":clear:0", ":max:0", ":place:0", ":leave:0"):
            await press(chooser, betting, "tbet:", ending)
        await session.bet(chooser, betting)
        await press(holder, betting, "tbet:", ":deal:0")
        for user in result[0]:
            await press(user, result[1], "tbet:", ":same:0")
        await press(result[0][0], result[1], "tbet:", ":deal:0")
        for users, table in (insurance, turns, result, ([holder, chooser], betting)):
            await finish(users, table)
        await press(*solos[Move.HIT], "hint:")
        for move, (user, message) in solos.items():
            await press(user, message, "move:", f":{move}")
            await finish([user], message)
        await session.answer(regular, daily, 5)
        await press(regular, daily, "share:")
        for user, drill in drills:
            await session.answer(user, drill, 1)
        await _use_the_rest(session, regular, leaver, manager, solos)

    return finish_everything


async def _use_the_rest(session, regular, leaver, manager, solos):
    press = session.press
    user, message = solos[Move.DECLINE]
    review = await press(user, message, "review:")
    await press(user, review, "verify:")
    await session.send(user, review, Action.REVIEW_PAGE.id(controls(review, "verify:")[0].split(":")[1], 0, "back"))
    await press(user, message, "place:")
    await session.finish([user], message)
    user, message = solos[Move.SURRENDER]
    for start in ("change:", "pick:", "place:"):
        await press(user, message, start)
    await session.finish([user], message)
    await press(regular, await regular.slash("history"), "history:")
    await press(regular, await regular.slash("fair"), "clearphrase")
    user, message = solos[Move.DOUBLE]
    await press(user, await session.send(user, message, Action.ASK_RESET.id(user.id)), "cancel")
    await press(user, await session.send(user, message, Action.ASK_RESET.id(0)), "reset:")
    privacy = await leaver.slash("privacy")
    for start in ("export:", "askerase", "erase:"):
        await press(leaver, privacy, start)
    panel = await manager.slash("settings")
    for setting, value in (("table", "casino"), ("soft17", "hits"), ("turn", "60")):
        await press(manager, panel, f"setting:{setting}:", values=[value])
    for start in ("setting:private:", "setting:hints:", "asklimits:"):
        await press(manager, panel, start)
    typed = {"min_bet": "20", "max_bet": "2k"}
    fields = [{"type": 18, "component": {"type": 4, "custom_id": key, "value": text}} for key, text in typed.items()]
    await session.send(manager, panel, Action.LIMITS.id(), components=fields)


def write_json(path, data):
    """An entry to a line."""
    lines = []
    for key, value in data.items():
        if isinstance(value, dict):
            body = ",\n".join(f"  {json.dumps(name)}: {json.dumps(each)}" for name, each in value.items())
            lines.append(f' "{key}": {{\n{body}\n }}')
        elif isinstance(value, list):
            body = ",\n".join(f"  {json.dumps(each)}" for each in value)
            lines.append(f' "{key}": [\n{body}\n ]')
        else:
            lines.append(f' "{key}": {json.dumps(value)}')
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


async def record(folder, home):
    file = home / "blackjack.db"
    settings = {"DATABASE_URL": sqlite_url(file), "RATE_LIMIT": "0"}
    async with Loopback() as discord:
        session = Session(discord)
        async with BotProcess(discord, home, **settings):
            finish_everything = await leave_everything_open(session)
        with closing(sqlite3.connect(file)) as raw:
            (folder / "database.sql").write_text("\n".join(raw.iterdump()) + "\n", "utf-8")
        session.presses.clear()
        async with BotProcess(discord, home, **settings):
            await finish_everything()
    assert {press["data"]["custom_id"].split(":")[0] for press in session.presses} == set(Action)
    play = {"day": int(time.time() // 86_400), "presses": session.presses, "stored": await stored(sqlite_url(file))}
    write_json(folder / "play.json", play)
    promised = {
        "names": public_names(),
        "console": list(surface.console(main)),
        "slash": list(surface.slash(discord.rest.application.commands.values())),
        "settings": {name: repr(field.default) for name, field in Settings.model_fields.items()},
        "values": {enum.__name__: list(enum) for enum in ENUMS},
        **spellings(),
    }
    write_json(folder / "surface.json", promised)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(record(Path(sys.argv[1]), Path(temporary)))
