"""The open question of each player's drill, and the missed questions that are waiting to come back."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from blackjack.training.puzzles import Puzzle
from db import Transaction

PERSONAL = {"trainees": "answered", "drills": "puzzle, passes, due"}
_PUZZLE = TypeAdapter(Puzzle)  # as in a `MistakeQueue`, where this text is the key of a stored drill


@dataclass(slots=True)
class TrainingState:
    answered: int = 0
    token: int = 0
    puzzle: Puzzle | None = None


def dump_puzzle(puzzle: Puzzle) -> str:
    return _PUZZLE.dump_json(puzzle).decode()


def load_puzzle(text: str) -> Puzzle:
    return _PUZZLE.validate_json(text)


async def state(tx: Transaction, player_id: int) -> TrainingState:
    row = await tx.row("SELECT answered, asked, puzzle FROM trainees WHERE player_id = $1", player_id)
    return TrainingState(row[0], row[1], load_puzzle(row[2]) if row[2] else None) if row else TrainingState()


async def save_state(tx: Transaction, player_id: int, state: TrainingState) -> None:
    puzzle = dump_puzzle(state.puzzle) if state.puzzle else None
    values = {"answered": state.answered, "asked": state.token, "puzzle": puzzle}
    await tx.put("trainees", {"player_id": player_id}, values)


async def schedule(tx: Transaction, player_id: int, question: str, kind: str, passes: int, due: int) -> None:
    await tx.put("drills", {"player_id": player_id, "puzzle": question}, {"kind": kind, "passes": passes, "due": due})


async def passes(tx: Transaction, player_id: int, question: str) -> int | None:
    row = await tx.row("SELECT passes FROM drills WHERE player_id = $1 AND puzzle = $2", player_id, question)
    return row[0] if row else None


async def drop(tx: Transaction, player_id: int, question: str) -> None:
    await tx.write("DELETE FROM drills WHERE player_id = $1 AND puzzle = $2", player_id, question)


async def last_due(tx: Transaction, player_id: int, kinds: Sequence[str], earliest: int, latest: int) -> str | None:
    """Return the question that fell due last within a range, so that a long backlog cannot upset its spacing."""
    sql = f"SELECT puzzle {_of_kinds(kinds)} AND due BETWEEN $2 AND $3 ORDER BY due DESC, puzzle LIMIT 1"
    row = await tx.row(sql, player_id, earliest, latest)
    return row[0] if row else None


async def waiting(tx: Transaction, player_id: int, kinds: Sequence[str]) -> list[str]:
    return [question for (question,) in await tx.rows(f"SELECT puzzle {_of_kinds(kinds)}", player_id)]


async def count(tx: Transaction, player_id: int, kinds: Sequence[str]) -> int:
    return int(await tx.value(f"SELECT COUNT(*) {_of_kinds(kinds)}", player_id))


def _of_kinds(kinds: Sequence[str]) -> str:
    """Return the SQL that selects a player's rows of some kinds. The kinds come from code, never from input."""
    return "FROM drills WHERE player_id = $1 AND kind IN ('" + "', '".join(kinds) + "')"
