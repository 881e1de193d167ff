"""Opening a shared table, and what its opener and the server's managers can do to it."""

import secrets
from dataclasses import replace
from typing import NamedTuple

from blackjack.rules import MAX_SEATS, Rules
from blackjack.shoe import new_seed
from bot.language import phrase
from bot.play import Invoker, MessageRef, rules_policy
from bot.play.refusals import RULES_ARE_BOUND, Refusal
from cogs.tables.service import playing, seating
from cogs.tables.service.playing import TABLE_CLOSED, message_of, public_copy
from db import Transaction, players, servers, tables, tombstones
from db.servers import Server
from db.tables import Table, TableNotice, TablePhase

_NOT_IN_CONTROL = phrase(
    "Only the table's opener, and members with Manage Server or Manage Messages, can change it. `/table` with no "
    "options brings it to the bottom."
)
_LIMIT_TOO_LOW = phrase("This server's limits are binding, so nothing changed. Neither can be under {amount}.")
_LIMIT_TOO_HIGH = phrase("This server's limits are binding, so nothing changed. Neither can be over {amount}.")
_LIMIT_LEFT_OUT = phrase(
    "That does not fit with the limit that you left out, which is {amount} here. Give both `min_bet` and `max_bet`."
)


class TableOptions(NamedTuple):
    """The terms that a player asked for. None keeps the table's, or for a new table takes the server's."""

    table: str | None = None
    hit_soft_17: bool | None = None
    min_bet: int | None = None
    max_bet: int | None = None
    seats: int | None = None


class TablePanel(NamedTuple):
    table: Table  # see `public_copy`
    returned: int = 0  # how many bets the change just made has returned


async def open_table(tx: Transaction, invoker: Invoker, options: TableOptions) -> tuple[int, bool]:
    """Open a table in the channel, unless it has one. Return the table's ID and whether it is new."""
    assert invoker.guild_id is not None
    await tx.lock(invoker.channel_id)
    if (found := await tables.in_channel(tx, invoker.channel_id)) and (existing := await tables.lock(tx, found.id)):
        if existing.phase is not TablePhase.CLOSED:
            return existing.id, False
        await tables.delete(tx, existing)
    server = await servers.find(tx, invoker.guild_id)
    rules_policy.require_may_open(server, invoker)
    default = server.rules() if server.binding else None
    rules = await _chosen_rules(tx, invoker, server, options, default)
    await players.lock_or_create(tx, invoker.player_id)  # the table stores their ID, so /privacy must know of them
    table = Table(
        id=secrets.randbits(53),  # random, because a closed table leaves no row to count on from
        guild_id=invoker.guild_id,
        channel_id=invoker.channel_id,
        opener_id=invoker.player_id,
        rules=rules,
        seats=options.seats or MAX_SEATS,
        turn_seconds=server.turn_seconds,
        next_seed=new_seed(),
        deadline=tx.now + playing.IDLE_SECONDS,
        language=server.language or invoker.language,
    )
    await tables.save(tx, table)
    return table.id, True


async def _chosen_rules(
    tx: Transaction, invoker: Invoker, server: Server, options: TableOptions, current: Rules | None
) -> Rules:
    """Apply the options to a table's current rules. Refuse limits that clash, and what the server forbids."""
    game = current if current and not options.table else await rules_policy.look_up(tx, invoker, server, options.table)
    base = current or game
    if server.binding:  # before any advice on the limit that was left out, which would be refused in turn
        for limit in filter(None, (options.min_bet, options.max_bet)):
            if limit < server.min_bet:
                raise Refusal(_LIMIT_TOO_LOW, amount=server.min_bet)
            if limit > server.max_bet:
                raise Refusal(_LIMIT_TOO_HIGH, amount=server.max_bet)
    if options.max_bet is None and (options.min_bet or 0) > base.max_bet:
        raise Refusal(_LIMIT_LEFT_OUT, amount=base.max_bet)
    if options.min_bet is None and (options.max_bet or base.max_bet) < base.min_bet:
        raise Refusal(_LIMIT_LEFT_OUT, amount=base.min_bet)
    rules = replace(
        game.with_soft_17(options.hit_soft_17),
        min_bet=base.min_bet if options.min_bet is None else options.min_bet,
        max_bet=base.max_bet if options.max_bet is None else options.max_bet,
    )
    if rules_policy.bound(rules, server) != rules:
        raise Refusal(RULES_ARE_BOUND)
    return rules


async def require_control(tx: Transaction, table: Table, invoker: Invoker, otherwise: str) -> None:
    """Refuse anyone but a manager or the table's opener, with the reason `otherwise`."""
    if invoker.manager and invoker.guild_id == table.guild_id:
        return
    if invoker.player_id != table.opener_id or await tombstones.has(tx, table.removals, invoker.player_id):
        raise Refusal(otherwise)


async def _controlled(tx: Transaction, invoker: Invoker, table: Table | None) -> Table:
    if table is None or table.phase is TablePhase.CLOSED:
        raise Refusal(TABLE_CLOSED)
    await require_control(tx, table, invoker, _NOT_IN_CONTROL)
    return table


async def panel(tx: Transaction, invoker: Invoker, table_id: int) -> TablePanel:
    return TablePanel(public_copy(await _controlled(tx, invoker, await tables.find(tx, table_id))))


async def change(tx: Transaction, invoker: Invoker, table_id: int, options: TableOptions) -> TablePanel:
    table = await _controlled(tx, invoker, await tables.lock(tx, table_id))
    if table.closing:
        raise Refusal("This table is closing after this round, so nothing changed. `/table` then opens a new one.")
    rules = await _chosen_rules(tx, invoker, await servers.find(tx, table.guild_id), options, table.rules)
    seats = options.seats or table.seats
    if (rules, seats) == (table.rules, table.seats):
        return TablePanel(public_copy(table))
    for bet in sorted(await tables.bets(tx, table)):  # this may deal, and locks go in order of ID
        await tx.lock(bet.player_id)
    returned = await playing.change_terms(tx, table, rules, seats)
    saved = TablePanel(public_copy(table), returned)  # before any deal, which the change is in time for
    if len(seating.placed_bets(await tables.bets(tx, table))) >= seats:
        await playing.deal(tx, table)
    return saved


async def follow_settings(tx: Transaction, table_id: int, before: Server) -> MessageRef | None:
    """Fit a table to its server's new settings. Return its message if that must be drawn again."""
    if (table := await tables.lock(tx, table_id)) is None:
        return None
    server = await servers.find(tx, table.guild_id)
    reranked = rules_policy.is_ranked(table.rules, before) != rules_policy.is_ranked(table.rules, server)
    new_limits = (before.min_bet, before.max_bet) != (server.min_bet, server.max_bet)
    # A limit that was the server's follows it. One that the opener narrowed stays.
    low = server.min_bet if table.rules.min_bet == before.min_bet else table.rules.min_bet
    high = server.max_bet if table.rules.max_bet == before.max_bet else table.rules.max_bet
    followed = replace(table.rules, min_bet=low, max_bet=high) if low <= high else server.limited(table.rules)
    if server.binding and (rules := rules_policy.bound(followed, server)) != table.rules:
        await playing.change_terms(tx, table, rules, table.seats)
    elif reranked or new_limits:
        await tables.save(tx, table)  # a new version, so that a post which is on its way is known to be outdated
    else:
        return None
    return message_of(table)


async def remove(tx: Transaction, invoker: Invoker, table_id: int, target: Invoker) -> TablePanel:
    table = await _controlled(tx, invoker, await tables.lock(tx, table_id))
    if target.manager and not invoker.manager:
        raise Refusal("That member is a manager, so only another manager can remove them.")
    if target.player_id == invoker.player_id:
        raise Refusal("You cannot remove yourself. Press Leave, or close the table.")
    await tombstones.add(tx, table.removals, target.player_id)
    if invoker.manager:
        await tombstones.add(tx, table.managers_removals, target.player_id)
    if table.playing:
        stored = await playing.round_in_play(tx, table)
        before = stored.as_it_stands()
        after = await playing.skip_removed_players(tx, table, stored, before)
        if after is not before and not after.view.insuring:  # one clock runs for everyone's answer on insurance
            await playing.advance(tx, table, stored, after)
    bet = await tables.bet_of(tx, table.id, target.player_id)
    await playing.unseat(tx, table, bet)
    if bet.is_placed:
        table.notice = TableNotice.REMOVED_WITH_BET
    await playing.save_with_deal_time(tx, table)
    return TablePanel(public_copy(table), int(bet.is_placed))


async def let_back(tx: Transaction, invoker: Invoker, table_id: int, player_id: int) -> TablePanel:
    table = await _controlled(tx, invoker, await tables.lock(tx, table_id))
    if not invoker.manager and await tombstones.has(tx, table.managers_removals, player_id):
        raise Refusal("A manager removed that player, so only a manager can let them back.")
    for scope in (table.removals, table.managers_removals):
        await tombstones.remove(tx, scope, player_id)
    return TablePanel(public_copy(table))


async def close(tx: Transaction, invoker: Invoker, table_id: int) -> TablePanel:
    table = await _controlled(tx, invoker, await tables.lock(tx, table_id))
    bets = seating.placed_bets(await tables.bets(tx, table))
    for bet in sorted(bets):
        await playing.return_bet(tx, table, bet)
    table.closing, table.notice = True, TableNotice.CLOSED_WITH_BETS if bets else TableNotice.CLOSED
    await (tables.save if table.playing else playing.start_clock)(tx, table)
    return TablePanel(public_copy(table), len(bets))
