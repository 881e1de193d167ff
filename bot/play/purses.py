"""Where a solo player's chips come from: their wallet, or their stack in a tournament."""

from typing import NamedTuple

from blackjack.round import Wager
from blackjack.rules import Rules
from bot.play import refill, rules_policy
from bot.play.gameplay import Invoker
from bot.play.refusals import Reason, Refusal
from db import players, servers, stacks, tournaments
from db.database import Transaction
from db.players import Player
from db.rounds import StoredSeat
from db.servers import Server
from db.stacks import MIN_BET, Stack, Tier
from db.tournaments import Ending, Stage, Tournament


class Terms(NamedTuple):
    """Of a purse's next round."""

    rules: Rules
    hints: bool
    private: bool
    ranked: bool
    lesson: bool


class TournamentProgress(NamedTuple):
    """What a tournament adds to the solo game's screens."""

    tournament: Tournament
    hand: int
    place: int | None
    done: bool
    unranked: bool = False


class Wallet:
    def __init__(self, player: Player, server: Server) -> None:
        self.player = player
        self.balance, self.last_bet = player.balance, player.last_bet
        self.open_round, self.last_round = player.open_round, player.last_solo
        self.private = server.private
        self.done = False
        self.server = server

    async def terms(self, tx: Transaction, invoker: Invoker, table: str | None) -> Terms:
        server = self.server
        rules = await rules_policy.solo_rules(tx, invoker, server, table)
        refill.require_minimum(rules, self.balance, server)
        ranked = rules_policy.is_ranked(rules, server)
        return Terms(rules, hints=server.hints, private=self.private, ranked=ranked, lesson=self.player.is_new)

    def seat(self, tx: Transaction, bet: int) -> StoredSeat:
        ranked = rules_policy.is_ranked_bet(tx, self.player, bet, self.server)
        return StoredSeat(self.player.id, Wager(bet, self.balance), ranked=ranked, upfront=True)

    async def enter_round(self, tx: Transaction, round_id: int, bet: int) -> None:
        await players.enter_solo_round(tx, self.player.id, round_id, bet)


class Entrant:
    """A stack in a tournament that is running."""

    def __init__(self, player: Player, tournament: Tournament, stack: Stack) -> None:
        self.player = player
        self.balance, self.last_bet = stack.balance, stack.last_bet
        self.open_round, self.last_round = stack.open_round, stack.last_round
        self.private = True
        self.done = is_done(tournament, stack)
        self._tournament = tournament
        self._stack = stack

    async def terms(self, tx: Transaction, invoker: Invoker, table: str | None) -> Terms:
        lesson = self.player.is_new and not self._stack.played
        return Terms(self._tournament.rules, hints=False, private=True, ranked=False, lesson=lesson)

    def seat(self, tx: Transaction, bet: int) -> StoredSeat:
        early = self._stack.played < self._tournament.early_hands
        return StoredSeat(self.player.id, Wager(bet, self.balance), tournament_id=self._tournament.id, early=early)

    async def enter_round(self, tx: Transaction, round_id: int, bet: int) -> None:
        await stacks.enter_round(tx, self._tournament.id, self.player.id, round_id, bet)
        await players.renew_seed(tx, self.player.id)

    async def progress(self, tx: Transaction) -> TournamentProgress:
        """Before the next hand."""
        return await self._progress(tx, self._stack.played + 1, self.balance, done=False)

    async def progress_in(self, tx: Transaction, round_id: int, seat: StoredSeat) -> TournamentProgress:
        """In the latest hand, which may have been dealt or finished since the stack was read."""
        stack, tournament = self._stack, self._tournament
        hand = stack.played + (round_id != stack.last_round or stack.open_round is not None)
        balance = seat.wager.balance + (seat.net or 0)
        done = seat.net is not None and is_done(tournament, Stack(stack.player_id, balance=balance, played=hand))
        return await self._progress(tx, hand, balance, done=done)

    async def _progress(self, tx: Transaction, hand: int, balance: int, *, done: bool) -> TournamentProgress:
        place = await stacks.place(tx, self._tournament.id, self._stack, balance)
        return TournamentProgress(self._tournament, hand, place, done, unranked=self._stack.tier is Tier.UNRANKED)


Purse = Wallet | Entrant


def is_done(tournament: Tournament, stack: Stack) -> bool:
    return stack.open_round is None and (stack.played >= tournament.hands or stack.balance < MIN_BET)


def require_running(tx: Transaction, tournament: Tournament | None) -> Tournament:
    if tournament is None or tournament.ending is Ending.CANCELLED:
        raise Refusal(Reason.TOURNAMENT_CANCELLED)
    if tournament.stage is not Stage.RUNNING or tx.now >= tournament.ends_at:
        raise Refusal(Reason.TOURNAMENT_OVER)
    return tournament


async def entrant(tx: Transaction, player: Player, tournament_id: int) -> Entrant:
    """To write, hold the player first: the end takes the same lock before it settles their stack."""
    if found := await stacks.find(tx, tournament_id, player.id):
        return Entrant(player, require_running(tx, found[0]), found[1])
    require_running(tx, await tournaments.find(tx, tournament_id))
    raise Refusal(Reason.NOT_ENTERED)


async def of(tx: Transaction, player: Player, guild_id: int | None, tournament_id: int | None = None) -> Purse:
    if tournament_id:
        return await entrant(tx, player, tournament_id)
    return Wallet(player, await servers.find(tx, guild_id))
