"""Where a player stands in /count: the step that they are on, and each step's record and open exercise."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from blackjack.counting.drills import Choice, Division, Flash
from blackjack.counting.practice_shoe import ShoeLog, replayed
from blackjack.rules import Rules
from db.database import Row, Session, Transaction, unsigned

PERSONAL = {"counters": "step, rules", "count_steps": "step, answered, correct, latest, exercise"}
LATEST, TO_MOVE_ON = 20, 18  # answers that are kept, and how many of them must be right
_PAGE = 500
_COLUMNS = "step, answered, correct, latest, exercise, seed"

Exercise = Flash | Division | Choice | ShoeLog


class Step(IntEnum):
    RUNNING = 1
    TRUE = 2
    DEVIATIONS = 3
    SHOE = 4


_JSON: dict[Step, TypeAdapter[Any]] = {
    Step.RUNNING: TypeAdapter(Flash),
    Step.TRUE: TypeAdapter(Division),
    Step.DEVIATIONS: TypeAdapter(Choice),
    Step.SHOE: TypeAdapter(ShoeLog),
}


class Counter(NamedTuple):
    step: Step
    turn: int
    rules: Rules


class Record(NamedTuple):
    answered: int = 0
    correct: int = 0
    latest: str = ""

    @property
    def latest_correct(self) -> int:
        return self.latest.count("1")

    @property
    def ready(self) -> bool:
        return self.latest_correct >= TO_MOVE_ON

    def after(self, passed: bool) -> "Record":
        return Record(self.answered + 1, self.correct + passed, f"{self.latest}{passed:d}"[-LATEST:])


@dataclass(slots=True)
class StepProgress:
    step: Step
    record: Record = field(default_factory=Record)
    exercise: Exercise | None = None
    seed: bytes = field(default=b"", repr=False)


async def counter(tx: Transaction, player_id: int) -> Counter | None:
    row = await tx.row("SELECT step, turn, rules FROM counters WHERE player_id = $1", player_id)
    return Counter(Step(row[0]), row[1], Rules.spelt(row[2])) if row else None


async def save_counter(tx: Transaction, player_id: int, state: Counter) -> None:
    values = {"step": state.step, "turn": state.turn, "rules": state.rules.spelling}
    await tx.put("counters", {"player_id": player_id}, values)


async def progress(tx: Transaction, player_id: int, step: Step) -> StepProgress:
    row = await tx.row(f"SELECT {_COLUMNS} FROM count_steps WHERE player_id = $1 AND step = $2", player_id, step)
    return _from_row(row) if row else StepProgress(step)


def _from_row(row: Row) -> StepProgress:
    step = Step(row[0])
    return StepProgress(step, Record(*row[1:4]), _JSON[step].validate_json(row[4]), row[5])


async def save_progress(tx: Transaction, player_id: int, state: StepProgress) -> None:
    exercise = _JSON[state.step].dump_json(state.exercise).decode()
    values = {**state.record._asdict(), "exercise": exercise, "seed": state.seed}
    await tx.put("count_steps", {"player_id": player_id, "step": state.step}, values)


async def at_step(tx: Transaction, step: Step) -> list[int]:
    """The players who have an exercise of this step."""
    return [unsigned(row[0]) for row in await tx.rows("SELECT player_id FROM count_steps WHERE step = $1", step)]


async def records(tx: Transaction, player_id: int) -> dict[Step, Record]:
    rows = await tx.rows("SELECT step, answered, correct, latest FROM count_steps WHERE player_id = $1", player_id)
    return dict.fromkeys(Step, Record()) | {Step(row[0]): Record(*row[1:]) for row in rows}


async def problems(tx: Session) -> list[str]:
    """For the audit: every row has an owner and a record that adds up, and every shoe replays."""
    found = []
    for table, owners, key in (("counters", "players", "id"), ("count_steps", "counters", "player_id")):
        rows = await tx.rows(
            f"SELECT DISTINCT player_id FROM {table} WHERE player_id NOT IN (SELECT {key} FROM {owners})"
        )
        found += [f"player {unsigned(row[0])}: their counting practice has no owner" for row in rows]
    async for page in tx.pages(f"SELECT {_COLUMNS}, player_id FROM count_steps", _PAGE):
        for row in page:
            try:
                _check(_from_row(row))
            except (ValueError, IndexError) as error:
                reason = str(error).splitlines()[0]
                found.append(f"player {unsigned(row[-1])}: step {row[0]} of their counting is damaged ({reason})")
    return found


def _check(state: StepProgress) -> None:
    answered, correct, latest = state.record
    if len(latest) != min(answered, LATEST) or not latest.count("1") <= correct <= answered - latest.count("0"):
        raise ValueError("its record does not add up")
    if isinstance(state.exercise, ShoeLog):
        for played in replayed(state.exercise, state.seed):
            if played.entry.question and played.entry.question.right != played.shoe.after(played.now).running:
                raise ValueError("a stored count differs from the replay")
