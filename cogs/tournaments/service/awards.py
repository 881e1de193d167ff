"""Who wins a tournament's titles, and what keeps them from being farmed."""

from db import stacks, titles, tombstones, tournaments
from db.database import Transaction
from db.players import Player
from db.stacks import Stack, Tier
from db.standings import DAY_SECONDS, today
from db.titles import Title
from db.tombstones import Scope, TombstoneKind
from db.tournaments import Stage, Tournament

ENTRANTS_FOR_TITLES = 3


async def _mark_for_today(tx: Transaction, kind: TombstoneKind, tournament: Tournament, player_id: int) -> None:
    await tombstones.add(tx, Scope(kind, tournament.guild_id), player_id, until=(today(tx) + 1) * DAY_SECONDS)


async def _is_marked(tx: Transaction, kind: TombstoneKind, tournament: Tournament, player_id: int | None) -> bool:
    """Always False in a manager's tournament, which no daily limit binds."""
    if tournament.by_manager or player_id is None:
        return False
    return await tombstones.has(tx, Scope(kind, tournament.guild_id), player_id)


async def tier_on_entry(tx: Transaction, tournament: Tournament, player: Player) -> Tier:
    restarted = player.id == tournament.opener_id and await _is_marked(
        tx, TombstoneKind.RESTARTED, tournament, player.id
    )
    return Tier.UNRANKED if restarted or player.back_in_rankings(tx.now) else Tier.CONTENDER


async def lone_player(tx: Transaction, tournament: Tournament) -> int | None:
    """Its only entrant, if they have seen cards. Closing it then could be a way to try again for a better start."""
    entered = await stacks.everyone(tx, tournament.id) if await stacks.count(tx, tournament.id) == 1 else []
    return next((stack.player_id for stack in entered if stack.last_round), None)


async def note_restart(tx: Transaction, tournament: Tournament, opener_id: int, lone_player_id: int) -> None:
    """The cost falls on the opener, who chose it: their own place, or else the day's titles."""
    kind = TombstoneKind.RESTARTED if lone_player_id == opener_id else TombstoneKind.TITLE_OPENER
    await _mark_for_today(tx, kind, tournament, opener_id)


async def note_departure(tx: Transaction, tournament: Tournament, stack: Stack) -> None:
    """Keep counting an entrant who deletes their data, so that a loser cannot deny the others their titles."""
    player_id = stack.player_id
    got_far = stack.played + (stack.open_round is not None) >= tournament.early_hands  # an open hand would stand
    if not got_far or tournament.stage not in (Stage.RUNNING, Stage.SETTLING):
        return
    # Whoever deletes again and again is unranked, and counts only once a day.
    if stack.tier is not Tier.UNRANKED or not await _is_marked(tx, TombstoneKind.TITLE_FINISHER, tournament, player_id):
        tournament.departed += 1
        await tournaments.save(tx, tournament)
        if not tournament.by_manager:
            await _mark_for_today(tx, TombstoneKind.TITLE_FINISHER, tournament, player_id)


def _winners(tournament: Tournament, entered: list[Stack]) -> list[tuple[int, Title]]:
    """Of settled stacks, in order of ID."""
    contenders = [stack for stack in entered if stack.tier is Tier.CONTENDER]
    graded = [stack for stack in contenders if stack.played >= tournament.early_hands and stack.play is not None]
    most = max((stack.shown for stack in contenders), default=0)
    best = min((stack.play or 0 for stack in graded), default=None)
    return sorted(
        [(stack.player_id, Title.MOST_CHIPS) for stack in contenders if most and stack.shown == most]
        + [(stack.player_id, Title.BEST_PLAY) for stack in graded if stack.play == best]
    )


async def award(tx: Transaction, tournament: Tournament) -> None:
    """Give a settled tournament's titles. The caller holds the server and the tournament, and saves it."""
    entered = await stacks.everyone(tx, tournament.id)
    got_far = [stack.player_id for stack in entered if stack.played >= tournament.early_hands]
    if len(got_far) + tournament.departed < ENTRANTS_FOR_TITLES or not (won := _winners(tournament, entered)):
        return
    if not (tournament.by_manager or await _spend_the_day(tx, tournament, got_far)):
        tournament.titles_spent = True
        return
    for player_id, title in won:
        await titles.award(tx, player_id, tournament.guild_id, title)
        await stacks.give_title(tx, tournament.id, player_id, title)


async def _spend_the_day(tx: Transaction, tournament: Tournament, got_far: list[int]) -> bool:
    """Use up the day's titles of a member's tournament. False if they were used already.

    The entrants are counted once a day too, or three accounts could take turns to open.
    """
    fresh = [each for each in got_far if not await _is_marked(tx, TombstoneKind.TITLE_FINISHER, tournament, each)]
    too_few = len(fresh) + tournament.departed < ENTRANTS_FOR_TITLES
    if too_few or await _is_marked(tx, TombstoneKind.TITLE_OPENER, tournament, tournament.opener_id):
        return False
    for player_id in fresh:
        await _mark_for_today(tx, TombstoneKind.TITLE_FINISHER, tournament, player_id)
    if tournament.opener_id:
        await _mark_for_today(tx, TombstoneKind.TITLE_OPENER, tournament, tournament.opener_id)
    return True


async def revoke(tx: Transaction, tournament: Tournament) -> None:
    held = [
        (holder.stack.player_id, title) for title in Title for holder in await stacks.holders(tx, tournament.id, title)
    ]
    for player_id, title in sorted(held):
        await titles.revoke(tx, player_id, tournament.guild_id, title)
    await stacks.take_titles_back(tx, tournament.id)
