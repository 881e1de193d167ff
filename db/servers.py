"""What a server has set with /settings."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from blackjack.rules import AFTER_HOURS, CLASSIC, TABLES, Rules
from db.database import Transaction


class Server(NamedTuple):
    table_name: str = CLASSIC.name
    hit_soft_17: bool | None = None
    min_bet: int = CLASSIC.min_bet
    max_bet: int = CLASSIC.max_bet
    turn_seconds: int = 30
    private: bool = False
    hints: bool = True

    def rules(self, table: str | None = None) -> Rules:
        return _rules(table or self.table_name, self.hit_soft_17, self.min_bet, self.max_bet)


@lru_cache(maxsize=256)
def _rules(table: str, hit_soft_17: bool | None, min_bet: int, max_bet: int) -> Rules:
    rules = TABLES[table]
    if rules is AFTER_HOURS:  # the one table that is the same everywhere
        return rules
    return replace(rules.with_soft_17(hit_soft_17), min_bet=min_bet, max_bet=max_bet)


_COLUMNS = ", ".join(Server._fields)


async def find(tx: Transaction, guild_id: int | None) -> Server:
    row = None if guild_id is None else await tx.row(f"SELECT {_COLUMNS} FROM servers WHERE guild_id = $1", guild_id)
    if row is None:
        return Server()
    table, soft_17, min_bet, max_bet, turn_seconds, private, hints = row
    return Server(
        table, None if soft_17 is None else bool(soft_17), min_bet, max_bet, turn_seconds, bool(private), bool(hints)
    )


async def save(tx: Transaction, guild_id: int, server: Server) -> None:
    await tx.put("servers", {"guild_id": guild_id}, server._asdict())
