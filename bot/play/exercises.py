"""What every kind of practice shares: a token that makes a button work once, and mistakes that come back."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from blackjack.training.grading import Kind, situation_of
from blackjack.training.puzzles import Puzzle
from db import Transaction, drills

GAPS = (2, 6)  # how many other questions come before a mistake returns, by how often it has been passed since

Question = TypeVar("Question")


def new_token(random: Random) -> int:
    """Return a token to store with an exercise and put in its buttons. A press with any other token is stale.

    It is random, as a deletion or a restore would start a sequence again while its old buttons still exist.
    """
    return random.getrandbits(48)


class MistakeQueue(Generic[Question]):
    """Brings a missed question back after a few others, then after more, until it is right twice running.

    A question is stored as JSON, under a kind that no other queue uses. Time is counted in the player's answers.
    """

    def __init__(self, question_type: type[Question], kinds: Iterable[str], kind_of: Callable[[Question], str]) -> None:
        self._json, self._kinds = TypeAdapter(question_type), tuple(kinds)
        self._dump = lru_cache(1024)(lambda question: self._json.dump_json(question).decode())
        self._kind_of = lru_cache(1024)(kind_of)  # players keep making the same mistakes

    async def add(self, tx: Transaction, player_id: int, question: Question, passes: int = 0, due: int = 0) -> None:
        """Queue a question. With the defaults it joins the backlog, which holds the mistakes made in play."""
        await drills.schedule(tx, player_id, self._dump(question), self._kind_of(question), passes, due)

    async def passes(self, tx: Transaction, player_id: int, question: Question) -> int | None:
        """Return the number of right answers since the question was missed, or None if it is not queued."""
        return await drills.passes(tx, player_id, self._dump(question))

    async def record(self, tx: Transaction, player_id: int, question: Question, answered: int, *, passed: bool) -> None:
        """Queue, postpone or drop a question that was just answered. `answered` includes this answer."""
        if not passed:
            await self.add(tx, player_id, question, 0, answered + GAPS[0])
        elif (passes := await self.passes(tx, player_id, question)) is not None:
            if passes + 1 < len(GAPS):
                await self.add(tx, player_id, question, passes + 1, answered + GAPS[passes + 1])
            else:
                await self.drop(tx, player_id, question)

    async def drop(self, tx: Transaction, player_id: int, question: Question) -> None:
        await drills.drop(tx, player_id, self._dump(question))

    async def next_due(
        self, tx: Transaction, player_id: int, answered: int, kind: str | None = None, *, mixed: bool = True
    ) -> Question | None:
        """Return a question that is due. If `mixed`, the backlog gets only every other turn, and new ones the rest."""
        earliest = 1 if mixed and answered % 2 else 0
        text = await drills.last_due(tx, player_id, [kind] if kind else self._kinds, earliest, answered)
        return self._json.validate_json(text) if text else None

    async def count(self, tx: Transaction, player_id: int) -> int:
        return await drills.count(tx, player_id, self._kinds)


MISSED_PUZZLES = MistakeQueue(Puzzle, map(str, Kind), lambda puzzle: situation_of(puzzle.position).kind.value)
