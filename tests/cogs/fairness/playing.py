"""What the tests of /fair and /privacy share."""

from db.schema import TABLES
from tests.e2e.casino import buttons

PHRASE = "``` **@everyone** <@1> é'; DROP TABLE players;--"


async def everything(tx):
    return str([await tx.rows(f"SELECT * FROM {name}") for name in TABLES])


async def finish(casino, who, message):
    while move := next((label for label in ("No insurance", "Stand") if label in buttons(message)), None):
        await casino.press(who, message, move)
