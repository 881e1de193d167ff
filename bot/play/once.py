"""Makes an interaction that arrives twice act once, even across a restart or in two processes."""

from typing import Any

from blackjack.bets import BadBet
from bot.play import Refusal
from db import players
from db.database import T, Transaction, Work


class Repeated(Exception):
    """This interaction has already been acted on, and whoever did that answers it."""


async def once(tx: Transaction, player_id: int, interaction_id: int, work: Work[..., T], *args: Any) -> T:
    """Do the work, and spend the interaction's ID as a ticket. Raise `Repeated`, which undoes it, if that was spent.

    The ticket comes last, to keep the order of locks.
    """
    try:
        result = await work(tx, *args)
    except (Refusal, BadBet):
        if await players.ticket_is_spent(tx, player_id, interaction_id):
            raise Repeated from None  # a repeat can be refused because of what the first did
        raise
    await tx.lock(player_id)
    # Nothing is kept of a stranger, who has moved no chips.
    if not await players.spend_ticket(tx, player_id, interaction_id) and (await players.find(tx, player_id)).exists:
        raise Repeated
    return result
