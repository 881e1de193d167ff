"""How a feature takes part in deletion, export, audits, restores and solo play, none of which may import it."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from blackjack.record import Json
from bot import features
from bot.play import MessageRef
from db.database import Database, Session, Transaction
from db.servers import Server

if TYPE_CHECKING:
    from bot.play.purses import Purse


class Hooks:
    """A feature subclasses this in its `hooks.py`, and overrides what it needs."""

    purse: "type[Purse] | None" = None  # opens the purses that are not wallets. Only one feature can have it

    async def before_deletion(self, tx: Transaction, player_id: int, locked: list[int]) -> list[MessageRef]:
        """Act just before a player's rows are deleted, and return the messages that may still name them.

        `locked` has the IDs of the tables and tournaments that know the player.
        """
        return []

    async def export(self, tx: Transaction, player_id: int) -> Json:
        """Return anything for the player's export that is not simply their rows."""
        return {}

    async def audit(self, tx: Session) -> list[str]:
        """Return a line for each thing that is wrong in the feature's rows."""
        return []

    async def before_restore(self, tx: Transaction) -> None:
        """Void whatever a backup holds as secret, as it may have been revealed since the backup was made."""

    async def settings_changed(
        self, database: Database, guild_id: int, before: Server, redraw: Callable[[MessageRef], None]
    ) -> None:
        """Follow a change of a server's settings, which is already committed."""


@cache
def all_hooks() -> list[Hooks]:
    modules = [module.__name__ for module in features.modules("hooks")]
    return [kind() for name in modules for kind in Hooks.__subclasses__() if kind.__module__ == name]
