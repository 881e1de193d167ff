"""Drills. An error comes back after a few other questions, then after more, until it is right twice running."""

from enum import StrEnum
from random import Random
from typing import NamedTuple

from blackjack.rules import CLASSIC, Move
from blackjack.solver.position import playing_rules
from blackjack.training.grading import NEAR_EQUAL, Decision, Kind, loss_of
from blackjack.training.puzzles import Puzzle, random_puzzle
from bot.play import gameplay, rules_policy
from bot.play.invoker import Invoker
from bot.play.refusals import UNKNOWN_CONTROL, Refusal
from bot.workers import Worker
from db import drills, players
from db.database import Database, Transaction
from db.drills import Trainee

GAPS = (2, 6)  # other questions before an error returns, by how often it has been passed since

_random = Random()


class Topic(StrEnum):
    MIXED = "mixed"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    MISTAKES = "mistakes"


_KINDS = {Topic.HARD: Kind.HARD, Topic.SOFT: Kind.SOFT, Topic.PAIRS: Kind.PAIR}


class Course(NamedTuple):
    """What holds for a whole run, and so travels in its buttons."""

    topic: Topic
    table: str = ""  # the spelling of its rules; empty for the server's


class Answer(NamedTuple):
    decision: Decision
    move: Move

    @property
    def loss(self) -> float:
        return loss_of(self.decision.odds, self.move)

    @property
    def passed(self) -> bool:
        return self.loss <= NEAR_EQUAL


class Drill(NamedTuple):
    course: Course
    number: int
    puzzle: Puzzle | None  # None when "my mistakes" has none left
    returning: bool
    errors_left: int
    previous: Answer | None = None


async def solve_answer(worker: Worker, player_id: int, puzzle: Puzzle, move: Move) -> Answer:
    if move not in puzzle.moves:
        raise Refusal(UNKNOWN_CONTROL)
    return Answer(await worker.run(player_id, puzzle.solve), move)


async def start(tx: Transaction, invoker: Invoker, topic: Topic, table: str | None = None) -> Drill:
    await players.lock_or_create(tx, invoker.player_id)
    spelling = playing_rules(await rules_policy.rules_for(tx, invoker, table)).spelling if table else ""
    return await _ask(tx, invoker, Course(topic, spelling), await drills.trainee(tx, invoker.player_id))


async def answer(
    database: Database, worker: Worker, invoker: Invoker, course: Course, number: int, move: Move
) -> Drill:
    state = await database.read(drills.trainee, invoker.player_id)
    given = None
    if state.asked == number and state.puzzle:
        given = await solve_answer(worker, invoker.player_id, state.puzzle, move)
    return await database.write(_record, invoker, course, number, given)


async def _record(tx: Transaction, invoker: Invoker, course: Course, number: int, given: Answer | None) -> Drill:
    player_id = invoker.player_id
    await gameplay.lock_existing(tx, player_id)
    state = await drills.trainee(tx, player_id)
    if state.puzzle is None:
        return await _ask(tx, invoker, course, state)
    if given is None or state.asked != number:  # a stale or double press
        return await _drill(tx, player_id, course, state)
    state.answered += 1
    await reschedule(tx, player_id, state.puzzle, state.answered, passed=given.passed)
    return (await _ask(tx, invoker, course, state))._replace(previous=given)


async def reschedule(tx: Transaction, player_id: int, asked: drills.Error, answered: int, *, passed: bool) -> None:
    passes = await drills.passes(tx, player_id, asked)
    if not passed:
        await drills.schedule(tx, player_id, asked, 0, answered + GAPS[0])
    elif passes is not None and passes + 1 < len(GAPS):
        await drills.schedule(tx, player_id, asked, passes + 1, answered + GAPS[passes + 1])
    elif passes is not None:
        await drills.drop(tx, player_id, asked)


async def _ask(tx: Transaction, invoker: Invoker, course: Course, state: Trainee) -> Drill:
    player_id, topic = invoker.player_id, course.topic
    kind = _KINDS.get(topic)
    state.asked += 1
    # A long backlog from play would otherwise crowd the new hands out of a mix.
    backlog = topic is not Topic.MIXED or state.answered % 2 == 0
    state.puzzle = await drills.next_due(tx, player_id, state.answered, kind, backlog=backlog)
    if state.puzzle is None and (topic is not Topic.MISTAKES or await drills.count(tx, player_id)):
        rules = await rules_policy.rules_for(tx, invoker, course.table or None)
        kind = kind or _random.choice(list(_KINDS.values()))
        if kind is Kind.PAIR and not rules.offers(Move.SPLIT) and not course.table:
            rules = await rules_policy.rules_for(tx, invoker, CLASSIC.name)
        state.puzzle = random_puzzle(_random, rules, kind)
    await drills.save_trainee(tx, player_id, state)
    return await _drill(tx, player_id, course, state)


async def _drill(tx: Transaction, player_id: int, course: Course, state: Trainee) -> Drill:
    returning = state.puzzle is not None and await drills.passes(tx, player_id, state.puzzle) is not None
    return Drill(course, state.asked, state.puzzle, returning, await drills.count(tx, player_id))
