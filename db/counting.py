"""Each player's place in /count: the step that they are on, and each step's score and open exercise."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from blackjack.counting.count_down import CountDown
from blackjack.counting.drills import Choice, Division, Flash, Tray
from blackjack.counting.practice_shoe import ShoeLog
from blackjack.rules import Rules
from db.database import Row, Session, Transaction, unsigned

_SCORE = "answered, correct, latest, passed, best_ms"
_COLUMNS = f"step, exercise, seed, {_SCORE}"
_PAGE = 500
PERSONAL = {"counters": "step, rules", "count_steps": f"step, {_SCORE}, exercise"}

Exercise = Flash | CountDown | Tray | Division | Choice | ShoeLog


class Step(IntEnum):
    """The steps, in the order of teaching. The values are stored, so a new step takes a new one."""

    RUNNING = 1
    COUNT_DOWN = 5
    TRAY = 6
    TRUE = 2
    DEVIATIONS = 3
    SHOE = 4
    WORTH = 7  # it asks nothing, so nothing of it is stored


_JSON: dict[Step, TypeAdapter[Any]] = {
    Step.RUNNING: TypeAdapter(Flash),
    Step.COUNT_DOWN: TypeAdapter(CountDown),
    Step.TRAY: TypeAdapter(Tray),
    Step.TRUE: TypeAdapter(Division),
    Step.DEVIATIONS: TypeAdapter(Choice),
    Step.SHOE: TypeAdapter(ShoeLog),
}


class CountingState(NamedTuple):
    step: Step
    token: int
    rules: Rules


class Score(NamedTuple):
    answered: int = 0
    correct: int = 0
    latest: str = ""  # a 1 or a 0 for each of the latest answers
    passed: int = 0  # 1 if the step has ever been passed
    best_ms: int = 0  # the quickest count-down, or 0

    @property
    def latest_correct(self) -> int:
        return self.latest.count("1")


@dataclass(slots=True)
class StepProgress:
    step: Step
    score: Score = field(default_factory=Score)
    exercise: Exercise | None = None
    seed: bytes = field(default=b"", repr=False)


async def state(tx: Transaction, player_id: int) -> CountingState | None:
    row = await tx.row("SELECT step, turn, rules FROM counters WHERE player_id = $1", player_id)
    return CountingState(Step(row[0]), row[1], Rules.spelt(row[2])) if row else None


async def save_state(tx: Transaction, player_id: int, state: CountingState) -> None:
    values = {"step": state.step, "turn": state.token, "rules": state.rules.spelling}
    await tx.put("counters", {"player_id": player_id}, values)


async def progress(tx: Transaction, player_id: int, step: Step) -> StepProgress:
    row = await tx.row(f"SELECT {_COLUMNS} FROM count_steps WHERE player_id = $1 AND step = $2", player_id, step)
    return load_progress(row) if row else StepProgress(step)


def load_progress(row: Row) -> StepProgress:
    step = Step(row[0])
    return StepProgress(step, Score(*row[3:8]), _JSON[step].validate_json(row[1]), row[2])


async def save_progress(tx: Transaction, player_id: int, state: StepProgress) -> None:
    exercise = _JSON[state.step].dump_json(state.exercise).decode()
    values = {**state.score._asdict(), "exercise": exercise, "seed": state.seed}
    await tx.put("count_steps", {"player_id": player_id, "step": state.step}, values)


async def players_at(tx: Transaction, step: Step) -> list[int]:
    """Return the players who have an exercise of this step."""
    return [unsigned(row[0]) for row in await tx.rows("SELECT player_id FROM count_steps WHERE step = $1", step)]


async def scores(tx: Transaction, player_id: int) -> dict[Step, Score]:
    rows = await tx.rows(f"SELECT step, {_SCORE} FROM count_steps WHERE player_id = $1", player_id)
    return dict.fromkeys(Step, Score()) | {Step(row[0]): Score(*row[1:]) for row in rows}


async def orphans(tx: Session) -> list[int]:
    """Return the player IDs of rows whose parent row is missing."""
    found = []
    for table, owners, key in (("counters", "players", "id"), ("count_steps", "counters", "player_id")):
        sql = f"SELECT DISTINCT player_id FROM {table} WHERE player_id NOT IN (SELECT {key} FROM {owners})"
        found += [unsigned(row[0]) for row in await tx.rows(sql)]
    return found


async def all_progress(tx: Session) -> AsyncIterator[tuple[int, int, Row]]:
    """Yield every (player, step, row). The row is left to `load_progress`, which raises if it is damaged."""
    async for page in tx.pages(f"SELECT {_COLUMNS}, player_id FROM count_steps", _PAGE):
        for row in page:
            yield unsigned(row[-1]), row[0], row
