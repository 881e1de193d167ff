"""Reads and changes how a player's rounds look."""

from typing import Any, NamedTuple

from bot.play import Invoker, Refusal, gameplay
from bot.play.badges import BACKS, FELTS
from db import Transaction, players
from db.badges import NONE, Badge
from db.looks import Look, dump_look, load_look


class LookChoices(NamedTuple):
    look: Look
    badges: Badge
    stored: bool = True  # whether anything is stored about the player


async def choices(tx: Transaction, player_id: int) -> LookChoices:
    player = await players.find(tx, player_id)
    return LookChoices(load_look(player.look), Badge(player.badges), player.exists)


async def choose(tx: Transaction, invoker: Invoker, change: dict[str, Any], was_stored: bool) -> LookChoices:
    """Change fields of a player's `Look`. Refuse a felt or a back that they have not unlocked."""
    if was_stored:
        await gameplay.lock_existing(tx, invoker.player_id)
    player = await players.lock_or_create(tx, invoker.player_id, invoker.name)
    look, held = load_look(player.look)._replace(**change), Badge(player.badges)
    if FELTS.get(look.felt, NONE) | BACKS.get(look.back, NONE) not in held:
        raise Refusal("That one is still locked. `/cards` says which badge unlocks it.")
    await players.update(tx, player.id, look=dump_look(look))
    return LookChoices(look, held)
