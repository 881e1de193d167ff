"""Opening and entering a tournament, and what its opener and the server's managers can do to it."""

import secrets
from typing import NamedTuple

from blackjack.rules import Rules
from bot.language import phrase
from bot.play import Invoker, rules_policy
from bot.play.refusals import RULES_ARE_BOUND, UNKNOWN_CONTROL, Refusal
from cogs.solo import service as solo
from cogs.solo.service import Picker, SoloRound
from cogs.tournaments.service import awards, schedule
from cogs.tournaments.service.overviews import TOURNAMENT_NOT_OVER, TOURNAMENT_VOID, require_visible
from cogs.tournaments.service.rules import STARTING_STACK, has_result, is_done
from cogs.tournaments.service.schedule import MOST_AT_ONCE
from cogs.tournaments.service.stack import require_running
from db import Transaction, players, servers, stacks, tombstones, tournaments
from db.standings import WEEK_SECONDS as WEEK
from db.tournaments import Ending, Stage, Tournament

FEWEST_HANDS, MOST_HANDS = 5, 50
TEN_MINUTES, HOUR, DAY = 600, 3_600, 86_400
DURATIONS = (TEN_MINUTES, HOUR, DAY, WEEK)

_OPENER_STILL_PLAYING = phrase("Play your own hands first. Until then, only a manager can end this tournament.")
_ENTRANTS_STILL_PLAYING = phrase("Until every entrant is done, only a manager can end this tournament early.")
_WEEKLY_NEEDS_A_MANAGER = phrase("Only members with Manage Server or Manage Messages can change what repeats weekly.")


class TournamentDraft(NamedTuple):
    hands: int = 20
    seconds: int = HOUR
    table: str = rules_policy.DEFAULT
    weekly: bool = False


class TournamentPanel(NamedTuple):
    """What the Manage panel shows. It leaves out who is done, as that would hint at the secret late stacks."""

    tournament: Tournament
    manager: bool
    lone_player: int | None = None  # see `awards.lone_player`. It is None for a manager, whom no penalty binds


async def open_new(
    tx: Transaction, invoker: Invoker, request_id: int, draft: TournamentDraft, rules: Rules | None = None
) -> tuple[Tournament, bool]:
    """Open a tournament, unless one from the same request is running. Return it, and whether it is new."""
    assert invoker.guild_id is not None
    if not FEWEST_HANDS <= draft.hands <= MOST_HANDS or draft.seconds not in DURATIONS:
        raise Refusal(UNKNOWN_CONTROL)
    await tx.lock(invoker.guild_id)
    for each in await tournaments.in_server(tx, invoker.guild_id, Stage.RUNNING):
        if (each.request_id, each.channel_id) == (request_id, invoker.channel_id):
            return each, False
    await require_may_open(tx, invoker)
    server = await servers.find(tx, invoker.guild_id)
    if draft.weekly:
        await _require_may_repeat(tx, invoker, invoker.guild_id)
    rules = rules or await rules_policy.look_up(tx, invoker, server, draft.table)
    if not rules_policy.same_game(rules, allowed := schedule.rules_in(server, rules)):
        raise Refusal(RULES_ARE_BOUND)
    await players.lock_or_create(tx, invoker.player_id)  # the tournament stores their ID, so /privacy must know of them
    tournament = Tournament(
        id=secrets.randbits(53),
        guild_id=invoker.guild_id,
        channel_id=invoker.channel_id,
        opener_id=invoker.player_id,
        request_id=request_id,
        rules=allowed,
        hands=draft.hands,
        seconds=draft.seconds,
        weekly=draft.weekly,
        starts_at=tx.now,
        language=server.language or invoker.language,
        by_manager=invoker.manager,
    )
    await schedule.start(tx, tournament)
    return tournament, True


async def rematch(tx: Transaction, invoker: Invoker, tournament_id: int) -> tuple[Tournament, bool]:
    last = await tournaments.find(tx, tournament_id)
    if last is None or last.guild_id != invoker.guild_id:
        raise Refusal(UNKNOWN_CONTROL)
    await require_visible(tx, invoker, last)
    rules = schedule.rules_in(await servers.find(tx, last.guild_id), last.rules)
    return await open_new(tx, invoker, last.id, TournamentDraft(hands=last.hands, seconds=last.seconds), rules)


async def require_may_open(tx: Transaction, invoker: Invoker) -> None:
    assert invoker.guild_id is not None
    running = await tournaments.in_server(tx, invoker.guild_id, Stage.RUNNING)
    rules_policy.require_may_open(await servers.find(tx, invoker.guild_id), invoker)
    if len(running) >= MOST_AT_ONCE:
        raise Refusal("This server is at its limit of three tournaments. `/tournament` lists each in its own channel.")
    if not invoker.manager:
        for each in running:
            if each.opener_id == invoker.player_id or await tombstones.has(tx, each.past_opener, invoker.player_id):
                raise Refusal("A tournament that you opened is still running. You can open another once it ends.")


async def _require_may_repeat(tx: Transaction, invoker: Invoker, guild_id: int) -> None:
    if not invoker.manager:
        raise Refusal(_WEEKLY_NEEDS_A_MANAGER)
    if await tournaments.weekly_count(tx, guild_id) >= MOST_AT_ONCE:
        raise Refusal(
            "This server is at its limit of three weekly tournaments. `/tournament` lists each in its own channel."
        )


async def enter(tx: Transaction, invoker: Invoker, tournament_id: int, ticket: int) -> tuple[Picker | SoloRound, bool]:
    """Enter a player if they are not in yet. Return their bet picker or open hand, and whether they just entered."""
    tournament = require_running(tx, await tournaments.lock(tx, tournament_id))
    if tournament.guild_id != invoker.guild_id:
        raise Refusal(UNKNOWN_CONTROL)
    await require_visible(tx, invoker, tournament)
    player = await players.lock_or_create(tx, invoker.player_id, invoker.name)
    if is_new := await stacks.find(tx, tournament_id, invoker.player_id) is None:
        if await tombstones.has(tx, tournament.past_entrants, invoker.player_id):
            raise Refusal("You had your try at this tournament before you deleted your data.")
        tier = await awards.tier_on_entry(tx, tournament, player)
        await stacks.enter(tx, tournament_id, player.id, tier, STARTING_STACK)
    state = await solo.pick(tx, invoker, ticket, purse_id=tournament_id)
    return (state if isinstance(state, Picker) else state._replace(note=None)), is_new


async def _controlled(tx: Transaction, invoker: Invoker, found: Tournament | None) -> Tournament:
    """Return a running or scheduled tournament, or refuse if the invoker may not manage it."""
    tournament = await require_visible(tx, invoker, found)
    if tournament.stage is not Stage.SCHEDULED:
        require_running(tx, tournament)
    if tournament.guild_id != invoker.guild_id or not (invoker.manager or invoker.player_id == tournament.opener_id):
        raise Refusal("Only the tournament's opener, and members with Manage Server or Manage Messages, can manage it.")
    return tournament


async def _voidable(tx: Transaction, invoker: Invoker, found: Tournament | None) -> Tournament:
    tournament = await require_visible(tx, invoker, found)
    if tournament.voided:
        raise Refusal(TOURNAMENT_VOID)
    if not invoker.manager or tournament.guild_id != invoker.guild_id:
        raise Refusal(
            "That tournament has ended. Only members with Manage Server or Manage Messages can void its result."
        )
    if not has_result(tournament):
        raise Refusal(TOURNAMENT_NOT_OVER)
    return tournament


async def _panel(tx: Transaction, invoker: Invoker, tournament: Tournament) -> TournamentPanel:
    lone_player = None if invoker.manager else await awards.lone_player(tx, tournament)
    return TournamentPanel(tournament, invoker.manager, lone_player)


async def panel(tx: Transaction, invoker: Invoker, tournament_id: int) -> TournamentPanel:
    found = await tournaments.find(tx, tournament_id)
    is_decided = found is not None and (has_result(found) or found.voided)
    return await _panel(tx, invoker, await (_voidable if is_decided else _controlled)(tx, invoker, found))


async def _close(tx: Transaction, invoker: Invoker, tournament: Tournament, ending: Ending) -> Tournament:
    if lone_player := (await _panel(tx, invoker, tournament)).lone_player:
        await awards.note_restart(tx, tournament, invoker.player_id, lone_player)
    await schedule.close(tx, tournament, ending)
    return tournament


async def cancel(tx: Transaction, invoker: Invoker, tournament_id: int) -> Tournament:
    tournament = await _controlled(tx, invoker, await tournaments.lock(tx, tournament_id))
    if not invoker.manager:
        if tournament.weekly:
            raise Refusal(_WEEKLY_NEEDS_A_MANAGER)
        entered = await stacks.everyone(tx, tournament_id)
        if tournament.departed or any(stack.player_id != invoker.player_id for stack in entered):
            raise Refusal("Someone else has entered, so only a manager can cancel this tournament.")
    tournament.weekly = False
    return await _close(tx, invoker, tournament, Ending.CANCELLED)


async def _endable(tx: Transaction, invoker: Invoker, found: Tournament | None) -> Tournament:
    """Return a tournament that the invoker may end now. An opener with hands left learns nothing of the others."""
    tournament = require_running(tx, await _controlled(tx, invoker, found))
    entered = [] if invoker.manager else await stacks.everyone(tx, tournament.id)
    if playing := {stack.player_id for stack in entered if not is_done(tournament, stack)}:
        raise Refusal(_OPENER_STILL_PLAYING if invoker.player_id in playing else _ENTRANTS_STILL_PLAYING)
    return tournament


async def ask_end(tx: Transaction, invoker: Invoker, tournament_id: int) -> TournamentPanel:
    return await _panel(tx, invoker, await _endable(tx, invoker, await tournaments.find(tx, tournament_id)))


async def end_early(tx: Transaction, invoker: Invoker, tournament_id: int) -> Tournament:
    tournament = await _endable(tx, invoker, await tournaments.lock(tx, tournament_id))
    return await _close(tx, invoker, tournament, Ending.EARLY)


async def void(tx: Transaction, invoker: Invoker, tournament_id: int) -> Tournament:
    """Take back a result and its titles."""
    tournament = await _voidable(tx, invoker, await tournaments.lock(tx, tournament_id))
    await awards.revoke(tx, tournament)
    tournament.voided, tournament.deadline = True, tx.now + schedule.RETRY_SECONDS  # to redraw its messages
    await tournaments.save(tx, tournament)
    return tournament


async def set_weekly(tx: Transaction, invoker: Invoker, tournament_id: int, weekly: bool) -> TournamentPanel:
    if invoker.guild_id is None or not invoker.manager:
        raise Refusal(_WEEKLY_NEEDS_A_MANAGER)
    await tx.lock(invoker.guild_id)
    tournament = require_running(tx, await _controlled(tx, invoker, await tournaments.lock(tx, tournament_id)))
    if weekly and not tournament.weekly:
        await _require_may_repeat(tx, invoker, tournament.guild_id)
    tournament.weekly, tournament.by_manager = weekly, tournament.by_manager or weekly
    await tournaments.save(tx, tournament)
    return TournamentPanel(tournament, manager=True)
