"""Which saved tables the Customise panel can replace, and which rules it opens on."""

from enum import StrEnum

from blackjack.rules import Rules
from blackjack.solver.position import playing_rules
from bot.play import Invoker
from bot.play.rules_policy import same_game
from db import Transaction, players, servers


class Owner(StrEnum):
    PLAYER = "player"
    SERVER = "server"


class Start(StrEnum):
    """Where the panel opens: on a saved table if there is one, on the rules that were shown, or on one owner's."""

    SAVED = "saved"
    SHOWN = "shown"
    PLAYER = Owner.PLAYER
    SERVER = Owner.SERVER


async def saved_tables(tx: Transaction, invoker: Invoker) -> dict[Owner, Rules]:
    """Return the saved tables that this player can save over: their own first, then a manager's server's."""
    saved, server = {}, await servers.find(tx, invoker.guild_id)
    if spelling := await players.saved_rules(tx, invoker.player_id):
        saved[Owner.PLAYER] = playing_rules(Rules.spelt(spelling))
    if invoker.manager and server.saved_rules:
        saved[Owner.SERVER] = playing_rules(server.rules(servers.SAVED))
    return saved


def opening_rules(shown: Rules, saved: dict[Owner, Rules], start: Start) -> Rules:
    if start is Start.SHOWN:
        return shown
    if start is not Start.SAVED:
        return saved.get(Owner(start), shown)
    return shown if any(same_game(shown, each) for each in saved.values()) else next(iter(saved.values()), shown)
