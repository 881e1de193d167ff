"""Scripted players for the benchmark, the soak and the process tests. They know only what the screen shows."""

import asyncio
import random
import re
from collections.abc import Sequence

from bot.chat.card_emojis import NAMES
from bot.ui.hands import TEXT_FACES
from tools.loopback.message import Message
from tools.loopback.server import Loopback, User, until

BET = 10  # so small that nobody goes broke within a few hundred rounds
CARDS = {face: card for faces in (NAMES, TEXT_FACES) for card, face in faces.items() if card}  # by emoji or text

_TOTAL_IN_PLAY = re.compile(r"(?:▶.*?\*\*(?:soft )?|### (?:Soft )?)(\d+)(?:\*\*| against)")
_WAITED_FOR = re.compile(r"<@\d+>, your turn|Waiting for .*")


async def card_art_is_up(discord: Loopback) -> None:
    await until(lambda: len(discord.rest.application.emojis) == len(NAMES))


def has_decision(screen: Message) -> bool:
    return "Stand" in screen.buttons or "No insurance" in screen.buttons


def casual_move(screen: Message, rng: random.Random) -> str:
    """Makes every kind of move, and enough mistakes to give the coach work."""
    if "No insurance" in screen.buttons:
        return rng.choice(("Take insurance", "No insurance"))
    found = _TOTAL_IN_PLAY.search(screen.text)
    if found is None:  # the empty bot
        return "Stand"
    total = int(found[1])
    if "Split" in screen.buttons and total < 20:
        return "Split"
    if "Double" in screen.buttons and 9 <= total <= 11:
        return "Double"
    return "Hit" if total < rng.choice((12, 17)) else "Stand"


async def finish_solo(user: User, screen: Message, rng: random.Random) -> Message:
    while has_decision(screen):
        screen = await user.press(screen, casual_move(screen, rng))
    if not screen.button("Change bet"):
        raise RuntimeError(f"a round did not settle: {screen.text!r}")
    return screen


async def play_solo(user: User, rounds: int, rng: random.Random, *, deal_again: bool = False) -> None:
    """Each round starts with /deal, or with `deal_again` about half of them start with that button."""
    screen = None
    for _ in range(rounds):
        again = screen if deal_again and rng.random() < 0.5 else None
        screen = await (user.press(again, "Deal again") if again else user.slash("deal", bet=BET))
        screen = await finish_solo(user, screen, rng)


async def crowd_plays(discord: Loopback, players: int, rounds: int, *, deal_again: bool = False) -> None:
    """New players, all at once, each pressing as soon as they are answered."""
    users = [discord.new_user() for _ in range(players)]
    await asyncio.gather(*[play_solo(user, rounds, random.Random(user.id), deal_again=deal_again) for user in users])


async def place_bet(user: User, table: Message) -> Message:
    await user.press(table, str(BET))
    return await user.press(table, "Place Bet")


async def table_in_play(host: User) -> Message:
    """A new table at which it is the host's turn. The shuffle is real, so a round may be over at once."""
    table = await host.slash("table", rules="after-hours")
    while "Stand" not in table.buttons:
        table = await place_bet(host, table)
        table = await host.press(table, "Deal now")
    return table


def waited_for(table: Message, host: User) -> list[User]:
    mentioned = re.findall(r"<@(\d+)>", _WAITED_FOR.findall(table.text)[0])
    return [User(host.discord, int(user_id), host.place) for user_id in mentioned]


async def finish_table(host: User, table: Message, rng: random.Random) -> Message:
    """Deal to whoever has bet, and play for whoever the table waits for. The host is the one who opened it."""
    table = host.discord.current(table)
    if table.button("Deal now"):
        table = await host.press(table, "Deal now")
    while has_decision(table):
        users = waited_for(table, host)
        for answer in await asyncio.gather(*[user.press(table, casual_move(table, rng)) for user in users]):
            if answer.id != table.id:
                raise RuntimeError(f"a move was refused: {answer.text!r}")
        table = host.discord.current(table)
    if not table.button("Place Bet"):
        raise RuntimeError(f"a table's round did not settle: {table.text!r}")
    return table


async def play_table(host: User, table: Message, users: Sequence[User], rounds: int, rng: random.Random) -> None:
    for _ in range(rounds):
        await asyncio.gather(*[place_bet(user, table) for user in users])
        table = await finish_table(host, table, rng)


async def play_hands(user: User, screen: Message, hands: int, rng: random.Random) -> Message:
    """By buttons alone, from a bet picker or an open hand, for as long as the screen offers another hand."""
    for _ in range(hands):
        if deal := next((label for label in ("Place Bet", "Deal again") if screen.button(label)), None):
            screen = await user.press(screen, deal)
        while has_decision(screen):
            screen = await user.press(screen, casual_move(screen, rng))
    return screen


async def play_tournament(user: User, board: Message, hands: int, rng: random.Random) -> bool:
    """From wherever they were. False if it ended before they were done."""
    screen = await play_hands(user, await user.press(board, "Play"), hands, rng)
    if not (done := "You are done" in screen.text) and "has ended" not in screen.text:
        raise RuntimeError(f"an entrant could not finish: {screen.text!r}")
    return done


async def leave_a_hand_open(user: User, picker: Message) -> None:
    screen = await user.press(picker, "Place Bet")
    while not has_decision(screen) and screen.button("Deal again"):
        screen = await user.press(screen, "Deal again")
