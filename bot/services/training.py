"""Drills. An error comes back after a few other questions, then after more, until it is right twice running."""

from enum import StrEnum
from random import Random
from typing import NamedTuple

from blackjack.coach.grading import NEAR_EQUAL, Decision, Kind, loss_of
from blackjack.coach.puzzles import Puzzle, random_puzzle
from blackjack.rules import CLASSIC, Move
from bot.services.play import Visitor
from bot.services.refusals import Reason, Refusal
from bot.services.workers import Lane
from db import drills, players, servers
from db.database import Database, Transaction
from db.drills import Trainee

GAPS = (2, 6)  # other questions before an error returns, by how often it has been passed since

_random = Random()


class Topic(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    MISTAKES = "mistakes"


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
    topic: Topic
    number: int
    puzzle: Puzzle | None  # None when "my mistakes" has none left
    returning: bool
    errors_left: int
    previous: Answer | None = None


async def solve_answer(lane: Lane, player_id: int, puzzle: Puzzle, move: Move) -> Answer:
    if move not in puzzle.moves:
        raise Refusal(Reason.UNKNOWN_CONTROL)
    return Answer(await lane.run(player_id, puzzle.solve), move)


async def start(tx: Transaction, visitor: Visitor, topic: Topic) -> Drill:
    await players.claim(tx, visitor.player_id)
    return await _ask(tx, visitor, topic, await drills.trainee(tx, visitor.player_id))


async def answer(database: Database, lane: Lane, visitor: Visitor, topic: Topic, number: int, move: Move) -> Drill:
    state = await database.read(drills.trainee, visitor.player_id)
    given = None
    if state.asked == number and state.puzzle:
        given = await solve_answer(lane, visitor.player_id, state.puzzle, move)
    return await database.write(_record, visitor, topic, number, given)


async def _record(tx: Transaction, visitor: Visitor, topic: Topic, number: int, given: Answer | None) -> Drill:
    player_id = visitor.player_id
    await players.claim(tx, player_id)
    state = await drills.trainee(tx, player_id)
    if state.puzzle is None:
        return await _ask(tx, visitor, topic, state)
    if given is None or state.asked != number:  # a stale or double press
        return await _drill(tx, player_id, topic, state)
    state.answered += 1
    passes = await drills.passes(tx, player_id, state.puzzle)
    if not given.passed:
        await drills.schedule(tx, player_id, state.puzzle, 0, state.answered + GAPS[0])
    elif passes is not None and passes + 1 < len(GAPS):
        await drills.schedule(tx, player_id, state.puzzle, passes + 1, state.answered + GAPS[passes + 1])
    elif passes is not None:
        await drills.drop(tx, player_id, state.puzzle)
    return (await _ask(tx, visitor, topic, state))._replace(previous=given)


async def _ask(tx: Transaction, visitor: Visitor, topic: Topic, state: Trainee) -> Drill:
    player_id = visitor.player_id
    kind = None if topic is Topic.MISTAKES else Kind(topic.value)
    state.asked += 1
    state.puzzle = await drills.next_due(tx, player_id, state.answered, kind)
    if state.puzzle is None and (kind or await drills.count(tx, player_id)):
        server = await servers.find(tx, visitor.guild_id)
        kind = kind or _random.choice((Kind.HARD, Kind.SOFT, Kind.PAIR))
        rules = server.rules()
        if kind is Kind.PAIR and not rules.offers(Move.SPLIT):
            rules = server.rules(CLASSIC.name)
        state.puzzle = random_puzzle(_random, rules, kind)
    await drills.save_trainee(tx, player_id, state)
    return await _drill(tx, player_id, topic, state)


async def _drill(tx: Transaction, player_id: int, topic: Topic, state: Trainee) -> Drill:
    returning = state.puzzle is not None and await drills.passes(tx, player_id, state.puzzle) is not None
    return Drill(topic, state.asked, state.puzzle, returning, await drills.count(tx, player_id))
