"""The endless drills that the options of /train start."""

from enum import StrEnum
from random import Random
from typing import NamedTuple

from blackjack.rules import Move
from blackjack.solver.position import playing_rules
from blackjack.training.course import Course
from blackjack.training.grading import NEAR_EQUAL, Decision, Kind, loss_of
from blackjack.training.puzzles import Puzzle, random_puzzle
from bot.play import Invoker, gameplay, rules_policy
from bot.play.exercises import MISSED_PUZZLES, new_token
from bot.play.refusals import UNKNOWN_CONTROL, Refusal
from bot.workers import Worker, Workers
from cogs.training.service.learner import Learner, course_for
from db import Database, Transaction, courses, drills, players
from db.drills import TrainingState

chance = Random()


class Topic(StrEnum):
    MIXED = "mixed"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    MISTAKES = "mistakes"


_KINDS = {Topic.HARD: Kind.HARD, Topic.SOFT: Kind.SOFT, Topic.PAIRS: Kind.PAIR}


class DrillOptions(NamedTuple):
    """The options given to /train. The buttons carry them from one question to the next."""

    topic: Topic
    table: str  # the spelling of its rules, or empty for the server's


class Answer(NamedTuple):
    decision: Decision
    move: Move
    loss: float

    @property
    def passed(self) -> bool:
        return self.loss <= NEAR_EQUAL


class Drill(NamedTuple):
    options: DrillOptions
    token: int
    puzzle: Puzzle | None  # None when "my mistakes" has none left, or the table has no pairs to split
    returning: bool  # the player has missed this puzzle before
    mistakes_left: int
    previous: Answer | None = None


async def solve_answer(worker: Worker, player_id: int, puzzle: Puzzle, move: Move) -> Answer:
    if move not in puzzle.moves:
        raise Refusal(UNKNOWN_CONTROL)
    decision = await worker.run(player_id, puzzle.solve)
    return Answer(decision, move, loss_of(decision.odds, move))


async def start(tx: Transaction, invoker: Invoker, topic: Topic, table: str | None = None) -> Drill:
    await players.lock_or_create(tx, invoker.player_id)
    spelling = playing_rules(await rules_policy.rules_for(tx, invoker, table)).spelling if table else ""
    return await _ask_next(tx, invoker, DrillOptions(topic, spelling), await drills.state(tx, invoker.player_id))


async def answer(
    database: Database, workers: Workers, invoker: Invoker, options: DrillOptions, token: int, move: Move
) -> Drill:
    """Grade an answer and ask the next question. A stale press only shows the open question again."""
    player_id = invoker.player_id
    state, given, course = await database.read(drills.state, player_id), None, None
    if state.token == token and state.puzzle:
        given = await solve_answer(workers.quick, player_id, state.puzzle, move)
        if enrolment := await database.read(courses.find, player_id):
            course = await course_for(workers.slow, player_id, enrolment.rules)
    return await database.write(_record, invoker, options, token, given, course)


async def _record(
    tx: Transaction, invoker: Invoker, options: DrillOptions, token: int, given: Answer | None, course: Course | None
) -> Drill:
    await gameplay.lock_existing(tx, invoker.player_id)
    state = await drills.state(tx, invoker.player_id)
    if state.puzzle is None:
        return await _ask_next(tx, invoker, options, state)
    if given is None or state.token != token:
        return await _drill(tx, invoker.player_id, options, state)
    state.answered += 1
    await MISSED_PUZZLES.record(tx, invoker.player_id, state.puzzle, state.answered, passed=given.passed)
    if course:
        learner = await Learner.lock(tx, invoker.player_id, course)
        await learner.note_decision(tx, given.decision, given.move, tx.now)
        await learner.save(tx)
    return (await _ask_next(tx, invoker, options, state))._replace(previous=given)


async def _ask_next(tx: Transaction, invoker: Invoker, options: DrillOptions, state: TrainingState) -> Drill:
    """Ask a mistake that is due, or else a new hand."""
    player_id, topic = invoker.player_id, options.topic
    rules = await rules_policy.rules_for(tx, invoker, options.table or None)
    kinds = [kind for kind in _KINDS.values() if kind is not Kind.PAIR or rules.offers(Move.SPLIT)]
    kind, state.puzzle = _KINDS.get(topic), None
    if kind in (None, *kinds):
        state.puzzle = await MISSED_PUZZLES.next_due(tx, player_id, state.answered, kind, mixed=topic is Topic.MIXED)
        if state.puzzle is None and (topic is not Topic.MISTAKES or await MISSED_PUZZLES.count(tx, player_id)):
            state.puzzle = random_puzzle(chance, rules, kind or chance.choice(kinds))
    state.token = new_token(chance)
    await drills.save_state(tx, player_id, state)
    return await _drill(tx, player_id, options, state)


async def _drill(tx: Transaction, player_id: int, options: DrillOptions, state: TrainingState) -> Drill:
    returning = state.puzzle is not None and await MISSED_PUZZLES.passes(tx, player_id, state.puzzle) is not None
    return Drill(options, state.token, state.puzzle, returning, await MISSED_PUZZLES.count(tx, player_id))
