"""Remembers what players were shown, and holds the database to it."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from blackjack.cards import Card
from blackjack.chips import chips
from blackjack.rules import Move
from cogs.coach.buttons import CoachButton
from cogs.fairness.buttons import FairnessButton
from cogs.solo.buttons import SoloButton
from cogs.tables.buttons import TableButton
from cogs.tables.service.betting import Betting
from db import rounds, stacks, tables
from db.database import Transaction
from db.rounds import StoredRound
from tools.loopback.exchange import Exchange
from tools.loopback.message import Message
from tools.players import CARDS

_FACE = re.compile("|".join(map(re.escape, CARDS)))
# Where a button's id holds the id of the round that is on screen.
_ROUND_AT: dict[str, int] = {
    SoloButton.MOVE: 1,
    TableButton.MOVE: 2,
    SoloButton.CHANGE_BET: 2,
    CoachButton.REVIEW: 1,
    FairnessButton.VERIFY: 1,
}
_FINAL_STACK = re.compile(r" u(\d+) \*\*([\d,.]+)\*\*")  # the stand-in names a user by their id


@dataclass
class SeenRound:
    cards: Counter[Card] = field(default_factory=Counter)
    moves: Counter[tuple[int, Move]] = field(default_factory=Counter)  # by player
    finished: bool = False

    def missing_from(self, stored: StoredRound | None) -> str | None:
        if stored is None:
            return "it is gone"
        made = Counter((seat.player_id, played.move) for seat in stored.seats for played in seat.moves)
        if lost := [
            f"{move} by {player}" for (player, move), times in self.moves.items() if made[player, move] < times
        ]:
            return f"moves are gone: {', '.join(lost)}"
        view = stored.as_it_stands().view
        dealt = Counter([*view.dealer, *(card for seat in view.seats for hand in seat.hands for card in hand.cards)])
        if changed := self.cards - dealt:
            return f"cards are gone: {' '.join(changed)}"
        return "its result is gone" if self.finished and not stored.finished else None


def _round_on(screen: Message) -> int | None:
    for custom_id in screen.buttons.values():
        words = custom_id.split(":")
        if place := _ROUND_AT.get(words[0]):
            return int(words[place])
    return None


class Witness:
    def __init__(self) -> None:
        self.rounds: defaultdict[int, SeenRound] = defaultdict(SeenRound)
        self.bets: defaultdict[tuple[int, int], set[int]] = defaultdict(set)  # players, by table and its deal count
        self.results: defaultdict[int, set[tuple[str, str]]] = defaultdict(set)  # player and stack, by tournament

    def see(self, screen: Message, exchange: Exchange | None) -> None:
        if round_id := _round_on(screen):
            seen = self.rounds[round_id]
            seen.cards |= Counter(CARDS[face] for face in _FACE.findall(screen.text))
            seen.finished |= "Check shuffle" in screen.buttons or "Place Bet" in screen.buttons
        if rematch := screen.button("Rematch"):
            self.results[int(rematch.split(":")[1])].update(_FINAL_STACK.findall(screen.text))
        refused = (screen.private and not round_id) or "nothing changed" in screen.text
        if exchange is None or exchange.custom_id is None or refused:
            return
        match exchange.custom_id.split(":"):
            case [SoloButton.MOVE, pressed_round, _, move] | [TableButton.MOVE, _, pressed_round, _, move]:
                self.rounds[int(pressed_round)].moves[exchange.user_id, Move(move)] += 1
            case [TableButton.BET, table_id, cycle, Betting.PLACE, _]:
                self.bets[int(table_id), int(cycle)].add(exchange.user_id)

    async def losses(self, tx: Transaction) -> list[str]:
        found = []
        for round_id, seen in self.rounds.items():
            if loss := seen.missing_from(await rounds.find(tx, round_id)):
                found.append(f"round {round_id}: {loss}")
        bettors = {table_id: await _bettors(tx, table_id) for table_id in {table_id for table_id, _ in self.bets}}
        for (table_id, cycle), players in self.bets.items():
            if lost := players - bettors[table_id][cycle]:
                found.append(f"table {table_id}: the bets of {sorted(lost)} on deal {cycle} are gone")
        for tournament_id, shown in self.results.items():
            final = await stacks.everyone(tx, tournament_id)
            if changed := shown - {(str(stack.player_id), chips(stack.shown)) for stack in final if stack.settled}:
                found.append(f"tournament {tournament_id}: final stacks have changed: {sorted(changed)}")
        return found


async def _bettors(tx: Transaction, table_id: int) -> defaultdict[int, set[int]]:
    """Who had a seat in each of a table's rounds, and last who has a bet on the next."""
    seated: defaultdict[int, set[int]] = defaultdict(set)
    sql = (
        "SELECT DENSE_RANK() OVER (ORDER BY r.id) - 1, s.player_id "
        "FROM rounds r JOIN seats s ON s.round_id = r.id WHERE r.table_id = $1"
    )
    for cycle, player_id in await tx.rows(sql, table_id):
        seated[cycle].add(player_id)
    if table := await tables.find(tx, table_id):
        seated[len(seated)] = {bet.player_id for bet in await tables.bets(tx, table) if bet.is_placed}
    return seated
