"""The question that a player is on in /train, and the errors that are to come back there and in /count."""

from dataclasses import dataclass
from functools import lru_cache

from pydantic import TypeAdapter

from blackjack.counting.drills import Deviation
from blackjack.training.grading import Kind, situation_of
from blackjack.training.puzzles import Puzzle
from db.columns import dump_puzzle, load_puzzle
from db.database import Transaction

PERSONAL = {"trainees": "answered", "drills": "puzzle, passes, due"}
Error = Puzzle | Deviation

_DEVIATION = "deviation"  # a kind that /train never asks for
_DEVIATION_JSON = TypeAdapter(Deviation)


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


def _dump(error: Error) -> str:
    return dump_puzzle(error) if isinstance(error, Puzzle) else _DEVIATION_JSON.dump_json(error).decode()


@lru_cache(maxsize=1024)  # players keep making the same errors
def _filed(error: Error) -> tuple[str, str]:
    return _dump(error), situation_of(error.position).kind.value if isinstance(error, Puzzle) else _DEVIATION


async def schedule(tx: Transaction, player_id: int, error: Error, passes: int, due: int) -> None:
    puzzle, kind = _filed(error)
    await tx.put("drills", {"player_id": player_id, "puzzle": puzzle}, {"kind": kind, "passes": passes, "due": due})


async def passes(tx: Transaction, player_id: int, error: Error) -> int | None:
    """Right answers since the error, or None if this is not one of the player's errors."""
    sql = "SELECT passes FROM drills WHERE player_id = $1 AND puzzle = $2"
    found: int | None = await tx.value(sql, player_id, _dump(error))
    return found


async def drop(tx: Transaction, player_id: int, error: Error) -> None:
    await tx.write("DELETE FROM drills WHERE player_id = $1 AND puzzle = $2", player_id, _dump(error))


async def next_due(
    tx: Transaction, player_id: int, answered: int, kind: Kind | None, *, backlog: bool
) -> Puzzle | None:
    text = await _next_due(tx, player_id, answered, kind.value if kind else None, backlog)
    return load_puzzle(text) if text else None


async def next_deviation(tx: Transaction, player_id: int, answered: int, *, backlog: bool) -> Deviation | None:
    text = await _next_due(tx, player_id, answered, _DEVIATION, backlog)
    return _DEVIATION_JSON.validate_json(text) if text else None


async def _next_due(tx: Transaction, player_id: int, answered: int, kind: str | None, backlog: bool) -> str | None:
    """Errors already being drilled come before the backlog from play (due at 0), so that their spacing holds."""
    sql = (
        f"SELECT puzzle FROM drills WHERE player_id = $1 AND due BETWEEN $2 AND $3 AND kind {'=' if kind else '<>'} $4 "
        "ORDER BY due DESC, puzzle LIMIT 1"
    )
    text: str | None = await tx.value(sql, player_id, 0 if backlog else 1, answered, kind or _DEVIATION)
    return text


async def count(tx: Transaction, player_id: int) -> int:
    """Of those that /train brings back."""
    return int(await tx.value("SELECT COUNT(*) FROM drills WHERE player_id = $1 AND kind <> $2", player_id, _DEVIATION))
