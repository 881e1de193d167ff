"""Gives players from before there were badges those that their history shows, without announcing them.

A history is only read, and one write then gives the badges and clears the player's mark. So a kill loses no more than
some reading, a second process only repeats it, and a deletion takes the mark with it.
"""

from itertools import groupby

from blackjack.chips import STARTING_BALANCE
from bot.play import badges as rules
from bot.play import grader
from db import Database, Transaction, badges, dailies, grades, players, titles

PLAYERS_A_WRITE = 25
SEATS_A_READ = 250


async def catch_up(database: Database, player_id: int) -> None:
    """Finish one player now. Call it before showing their badges."""
    if await database.read(badges.are_due, player_id):
        await database.write(_give, {player_id: await _earned(database, player_id)})


async def award_backlog(database: Database) -> None:
    while waiting := await database.read(badges.players_due, PLAYERS_A_WRITE):
        await database.write(_give, {player_id: await _earned(database, player_id) for player_id in waiting})


async def _give(tx: Transaction, earned: dict[int, int]) -> None:
    for player_id in sorted(earned):
        await tx.lock(player_id)
        await grader.rank_skill(tx, player_id, await grades.report_card(tx, player_id))  # it was rounded another way
        # Titles are read under the lock, as a manager can take one back.
        await badges.give_due(tx, player_id, earned[player_id] | rules.for_titles(await titles.held_by(tx, player_id)))


async def _earned(database: Database, player_id: int) -> int:
    """Return the bits of all that a player's rounds, decisions and dailies have earned."""
    earned, last_reset = await database.read(_outside_rounds, player_id)
    after = streak = longest = balance = wallet_round = 0
    while True:
        seats = await database.read(badges.past_seats, player_id, after, SEATS_A_READ)
        for seat in seats:
            earned |= rules.for_cards(seat.outcome, seat.bet, seat.dealer, company=seat.company)
            if seat.in_tournament:
                continue
            # A reset ends a streak. Only the latest is recorded, and an earlier one shows as a jump in the balance.
            if wallet_round <= last_reset < seat.round_id or balance != seat.balance == STARTING_BALANCE:
                streak = 0
            streak = streak + 1 if seat.net > 0 else 0 if seat.net else streak
            longest, balance, wallet_round = max(longest, streak), seat.balance + seat.net, seat.round_id
        if len(seats) < SEATS_A_READ:
            return earned | int(rules.reached(rules.WIN_STREAKS, longest))
        after = seats[-1].round_id


async def _outside_rounds(tx: Transaction, player_id: int) -> tuple[int, int]:
    """Return the bits that a player's figures and dailies have earned, and the last round before their latest reset."""
    player, card = await players.find(tx, player_id), await grades.report_card(tx, player_id)
    longest = max((len(list(run)) for best, run in groupby(card.losses, rules.is_best) if best), default=0)
    earned = rules.reached(rules.BEST_RUNS, longest) | rules.reached(rules.WIN_STREAKS, player.tally.best_streak)
    for run in await dailies.finished_runs(tx, player_id):
        earned |= rules.for_daily(run)
    return int(earned), player.history_after
