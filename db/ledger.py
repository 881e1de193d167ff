"""Chips move only here: an entry with a unique key and the matching change of balance, together."""

from enum import StrEnum

from db.database import Transaction


class Entry(StrEnum):
    START = "start"  # refers to an era
    HOLD = "hold"  # refers to a table: a bet placed before the deal, or given back
    STAKE = "stake"  # these two refer to a round
    RETURN = "return"


class Overdrawn(RuntimeError):
    """Services check the balance first, so this is a last guard and not a refusal."""


async def post(tx: Transaction, player_id: int, kind: Entry, ref: int, step: int, amount: int) -> None:
    if not await tx.run(
        "UPDATE players SET balance = balance + $2 WHERE id = $1 AND balance + $2 >= 0", player_id, amount
    ):
        raise Overdrawn(f"{kind} {ref} step {step}")
    await tx.run(
        "INSERT INTO ledger (player_id, ref, kind, step, amount) VALUES ($1, $2, $3, $4, $5)",
        player_id, ref, kind.value, step, amount,
    )  # fmt: skip
