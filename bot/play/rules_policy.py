"""Which rules a player gets when they name a table, which a server allows, and which count in rankings."""

from dataclasses import replace

from blackjack.rules import TABLES, Rules
from bot.play import Invoker
from bot.play.refusals import NO_SERVER_RULES, UNKNOWN_CONTROL, Refusal
from db import Transaction, players, servers
from db.players import Player
from db.servers import MINE, SAVED, Server

DEFAULT = "default"  # whatever the server has chosen at the time
CHOICES = (*TABLES, MINE, SAVED)


async def rules_for(tx: Transaction, invoker: Invoker, table: str | None) -> Rules:
    """Return the rules that a table's name means for this player in their server."""
    return await look_up(tx, invoker, await servers.find(tx, invoker.guild_id), table)


async def look_up(tx: Transaction, invoker: Invoker, server: Server, table: str | None) -> Rules:
    """Return the rules for one of CHOICES, for rules spelt out as in `Rules.spelling`, or the server's for None."""
    if table in (None, DEFAULT):
        return server.rules()
    if table == SAVED and not server.saved_rules:
        raise Refusal(NO_SERVER_RULES)
    if table == SAVED or table in TABLES:
        return server.rules(table)
    if not (spelling := await players.saved_rules(tx, invoker.player_id) if table == MINE else table):
        raise Refusal("You have not saved a table of your own. Use `/rules`, then Customise.")
    try:
        return server.limited(Rules.spelt(spelling))
    except ValueError:
        raise Refusal(UNKNOWN_CONTROL) from None


async def solo_rules(tx: Transaction, invoker: Invoker, server: Server, table: str | None) -> Rules:
    """Return the rules for a solo round, or refuse if the server has made other rules binding."""
    rules = await look_up(tx, invoker, server, table)
    if server.binding and not same_game(rules, server.rules()):
        raise Refusal(
            "This server's own rules bind all play here, so no bet was taken. `/deal` with no table plays by them."
        )
    return rules


def same_game(rules: Rules, other: Rules) -> bool:
    """Say whether two sets of rules differ in nothing but their names and bet limits."""
    return rules.plays_like(other) and rules.hit_soft_17 == other.hit_soft_17


def bound(rules: Rules, server: Server) -> Rules:
    """Return the nearest rules that a server allows at a shared table. Limits may be narrower than its own."""
    if not server.binding:
        return rules
    low, high = max(rules.min_bet, server.min_bet), min(rules.max_bet, server.max_bet)
    game = rules if same_game(rules, server.rules()) else server.rules()
    return replace(game, min_bet=low, max_bet=high) if low <= high else server.limited(game)


def is_ranked(rules: Rules, server: Server) -> bool:
    """Say whether rounds under these rules count in a server's rankings: a preset's do, and its own saved rules'."""
    return rules.preset is not None or bool(server.saved_rules and rules.plays_like(server.rules(SAVED)))


def is_ranked_bet(tx: Transaction, player: Player, bet: int, server: Server) -> bool:
    """Say whether a bet counts in rankings: it is within the server's limits, and the player has not just deleted."""
    return server.allows(bet) and not player.back_in_rankings(tx.now)


async def save_own(tx: Transaction, invoker: Invoker, rules: Rules) -> None:
    """Save rules as the player's own table, which they can then choose as "mine"."""
    await players.lock_or_create(tx, invoker.player_id)
    await players.save_rules(tx, invoker.player_id, rules)


def require_may_open(server: Server, invoker: Invoker) -> None:
    """Refuse a member who would open a table or tournament where only managers may."""
    if server.managers_open and not invoker.manager:
        raise Refusal("In this server, only members with Manage Server or Manage Messages can open one.")
