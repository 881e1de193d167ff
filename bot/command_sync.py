"""Registers the slash commands, but only when they differ from what Discord holds."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from discord.ext import commands

log = logging.getLogger(__name__)

_COMPARED = (
    *("name", "description", "type", "options", "default_member_permissions", "contexts", "integration_types"),
    *("required", "choices", "value", "autocomplete", "min_value", "max_value", "min_length", "max_length"),
)


def _essence(node: Any) -> Any:
    """Discord adds ids, leaves out defaults and writes some numbers as text."""
    if isinstance(node, Mapping):
        return {key: _essence(node[key]) for key in _COMPARED if node.get(key)}
    if isinstance(node, list):
        return [_essence(item) for item in node]
    return str(node)


def _by_name(payloads: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    return {payload["name"]: _essence(payload) for payload in payloads}


async def sync_if_changed(bot: commands.AutoShardedBot) -> None:
    assert bot.application_id is not None
    registered = await bot.http.get_global_commands(bot.application_id)
    if _by_name(registered) != _by_name(command.to_dict(bot.tree) for command in bot.tree.get_commands()):
        log.info("Registered %d commands with Discord", len(await bot.tree.sync()))
