"""What a player needs to check the shuffle."""

import unicodedata
from typing import NamedTuple

from blackjack.record import Json, write_record
from blackjack.round import Wager
from blackjack.rules import INSURANCE_MOVES
from blackjack.shoe import MAX_PHRASE, commitment
from bot.services import play
from bot.services.refusals import Reason, Refusal
from db import players, rounds
from db.database import Transaction
from db.rounds import StoredRound, StoredSeat


class Proof(NamedTuple):
    round_id: int
    seed_hash: str
    record: Json


class Fairness(NamedTuple):
    next_hash: str
    phrase: str
    open_hash: str | None
    proof: Proof | None


def record_for(stored: StoredRound, seat: int) -> Json:
    """A finished round in the replay format, as the player in this seat may have it."""
    assert stored.finished
    wagers = [kept.wager if index == seat else _least_wager(kept) for index, kept in enumerate(stored.seats)]
    record = write_record(stored.rules, stored.seed, stored.phrase, list(zip(wagers, stored.moves, strict=True)))
    return {"round": stored.id, **record}


def _least_wager(seat: StoredSeat) -> Wager:
    """The lowest balance that replays the same, in place of another player's real one."""
    outcome, bet = seat.outcome, seat.wager.bet
    assert outcome is not None
    staked = outcome.insurance + sum(hand.bet for hand in outcome.hands)
    was_asked = bool(seat.moves) and seat.moves[0].move in INSURANCE_MOVES
    return Wager(bet, max(staked, bet + bet // 2 * was_asked))


def _proof(stored: StoredRound, seat: int) -> Proof:
    return Proof(stored.id, commitment(stored.seed), record_for(stored, seat))


async def show(tx: Transaction, player_id: int, phrase: str | None = None, round_id: int | None = None) -> Fairness:
    """Writes, because a new player's first seed has to be fixed before it can be promised."""
    player = await players.claim(tx, player_id)
    if phrase is not None:
        player.phrase = phrase.strip()
        if len(player.phrase) > MAX_PHRASE or any(unicodedata.category(char) in ("Cc", "Cs") for char in player.phrase):
            raise Refusal(Reason.BAD_PHRASE)
        await players.set_phrase(tx, player_id, player.phrase)
    proof = None
    if round_id is not None:
        proof = _proof(*await play.finished_seat(tx, player_id, round_id))
    elif latest := await rounds.latest(tx, player_id, 0, 1):
        proof = _proof(latest[0], latest[0].seat_of(player_id) or 0)
    in_play = await rounds.find(tx, player.open_round) if player.open_round else None
    return Fairness(commitment(player.next_seed), player.phrase, commitment(in_play.seed) if in_play else None, proof)
