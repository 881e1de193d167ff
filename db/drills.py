"""The question that a player is on in /train, and the errors that are to come back."""

from dataclasses import dataclass

from blackjack.coach.grading import Kind, situation_of
from blackjack.coach.puzzles import Puzzle
from db.columns import dump_puzzle, load_puzzle
from db.database import Transaction


@dataclass(slots=True)
class Trainee:
    answered: int = 0
    asked: int = 0
    puzzle: Puzzle | None = None


async def trainee(tx: Transaction, player_id: int) -> Trainee:
    row = await tx.row("SELECT answered, asked, puzzle FROM trainees WHERE player_id = $1", player_id)
    return Trainee(row[0], row[1], load_puzzle(row[2]) if row[2] else None) if row else Trainee()


async def save_trainee(tx: Transaction, player_id: int, state: Trainee) -> None:
    puzzle = dump_puzzle(state.puzzle) if state.puzzle else None
    await tx.put(
        "trainees", {"player_id": player_id}, {"answered": state.answered, "asked": state.asked, "puzzle": puzzle}
    )


async def schedule(tx: Transaction, player_id: int, puzzle: Puzzle, passes: int, due: int) -> None:
    values = {"kind": situation_of(puzzle.position).kind.value, "passes": passes, "due": due}
    await tx.put("drills", {"player_id": player_id, "puzzle": dump_puzzle(puzzle)}, values)


async def passes(tx: Transaction, player_id: int, puzzle: Puzzle) -> int | None:
    """Right answers since the error, or None if this is not one of the player's errors."""
    sql = "SELECT passes FROM drills WHERE player_id = $1 AND puzzle = $2"
    found: int | None = await tx.value(sql, player_id, dump_puzzle(puzzle))
    return found


async def drop(tx: Transaction, player_id: int, puzzle: Puzzle) -> None:
    await tx.run("DELETE FROM drills WHERE player_id = $1 AND puzzle = $2", player_id, dump_puzzle(puzzle))


async def next_due(tx: Transaction, player_id: int, answered: int, kind: Kind | None) -> Puzzle | None:
    """Errors already being drilled come before the backlog from play, so that their spacing holds."""
    sql = (
        "SELECT puzzle FROM drills WHERE player_id = $1 AND due <= $2 AND kind LIKE $3 "
        "ORDER BY due DESC, puzzle LIMIT 1"
    )
    text = await tx.value(sql, player_id, answered, kind.value if kind else "%")
    return load_puzzle(text) if text else None


async def count(tx: Transaction, player_id: int) -> int:
    return int(await tx.value("SELECT COUNT(*) FROM drills WHERE player_id = $1", player_id))
