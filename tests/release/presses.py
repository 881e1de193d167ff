"""Pressing a control by its id, whatever the screens now look like, and reading what that stored."""

from db.connection import open_database
from tools.loopback import payloads
from tools.loopback.exchange import Exchange
from tools.loopback.message import Message, walk
from tools.loopback.payloads import Place
from tools.loopback.server import until

_FORM_SENT = 5
_STORED = {
    "players": "id, balance, phrase, last_bet, open_round, open_table, rounds, wins, pushes, blackjacks, net",
    "rounds": "id, format, table_id, step, dealer",
    "seats": "round_id, seat, player_id, bet, balance, moves, outcome, net",
    "ledger WHERE kind IN ('stake', 'return')": "player_id, ref, kind, step, amount",
    "shared_tables": "id, channel_id, opener_id, round_id, playing, cycle",
    "servers": "guild_id, table_name, hit_soft_17, min_bet, max_bet, turn_seconds, private, hints",
    "trainees": "player_id, answered",
    "daily_runs": "player_id, streak",
    "daily_standings": "player_id, guild_id, score",
}


def controls(message, prefix=""):
    """The ids of the controls that can be used, among those that begin so."""
    usable = [node for node in walk(message.payload["components"]) if not node.get("disabled")]
    return [
        node["custom_id"] for node in usable if node.get("custom_id", "").startswith(prefix) and "custom_id" in node
    ]


def press_of(user, message, custom_id, **data):
    """A press as JSON, so that it can be kept and sent again."""
    on = {"id": message.id, "flags": message.payload["flags"]}
    return {"user": user.id, "place": list(user.place), "on": on, "data": {"custom_id": custom_id, **data}}


def keep_message(discord, press):
    """Discord still has the messages that an earlier bot sent."""
    blank = Message(payloads.blank_message(Place(*press["place"])) | press["on"])
    return discord.rest.messages.setdefault(blank.id, blank)


async def send(discord, press):
    """Returns the answer, or None where that is a form."""
    place, message, data = Place(*press["place"]), keep_message(discord, press), press["data"]
    kind = {} if "components" in data else {"component_type": 3 if "values" in data else 2}
    payload = payloads.interaction(press["user"], place, data | kind, message.payload)
    if "components" in data:
        payload["type"] = _FORM_SENT
    exchange = Exchange(press["user"], place, data["custom_id"], message.id)
    discord.rest.exchanges[payload["token"]] = exchange
    discord.gateway.dispatch(place, "INTERACTION_CREATE", payload)
    if not data["custom_id"].startswith("asklimits:"):
        return await exchange
    await until(lambda: exchange.acknowledged_after is not None)
    return await exchange if exchange.answered_after < float("inf") else None


async def stored(url):
    async with open_database(url, create=False) as database, database.session() as tx:
        return {
            table.split()[0]: sorted(map(repr, await tx.rows(f"SELECT {columns} FROM {table}")))
            for table, columns in _STORED.items()
        }
