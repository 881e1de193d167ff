"""Registers the slash commands, but only when they differ from what Discord holds."""

import logging
from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from discord.http import Route

from bot.language.commands import CommandTranslator
from bot.settings import SettingsError

log = logging.getLogger(__name__)

_COMPARED = (
    *("name", "description", "type", "options", "default_member_permissions", "contexts", "integration_types"),
    *("required", "choices", "value", "autocomplete", "min_value", "max_value", "min_length", "max_length"),
)
_TRANSLATIONS = ("name_localizations", "description_localizations")
ENTRY_POINT = 4  # the type of the command that Discord makes to launch an application's Activity
_ENTRY_POINT_FIELDS = ("id", "handler", "nsfw", *_COMPARED, *_TRANSLATIONS)


def _comparable(node: Any) -> Any:
    """Reduce a command to what can be compared. Discord adds ids, leaves out defaults and writes numbers as text."""
    if isinstance(node, Mapping):
        translations = {key: node[key] for key in _TRANSLATIONS if node.get(key)}
        return {key: _comparable(node[key]) for key in _COMPARED if node.get(key)} | translations
    if isinstance(node, list):
        return [_comparable(item) for item in node]
    return str(node)


async def _registered(client: discord.Client) -> list[dict[str, Any]]:
    assert client.application_id is not None
    # discord.py's own call leaves the translations out.
    route = Route("GET", "/applications/{application_id}/commands", application_id=client.application_id)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def _wanted(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    return [await command.get_translated_payload(tree, CommandTranslator()) for command in tree.get_commands()]


def _differing(wanted: list[dict[str, Any]], registered: list[dict[str, Any]]) -> list[str]:
    ours = {each["name"]: _comparable(each) for each in wanted}
    theirs = {each["name"]: _comparable(each) for each in registered if each.get("type") != ENTRY_POINT}
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))


async def out_of_date(client: discord.Client, tree: app_commands.CommandTree[Any]) -> list[str]:
    """Return the names of the commands that Discord lacks, holds in another form, or should not hold."""
    return _differing(await _wanted(tree), await _registered(client))


async def sync_if_changed(bot: commands.AutoShardedBot) -> None:
    assert bot.application_id is not None
    wanted, registered = await _wanted(bot.tree), await _registered(bot)
    if not _differing(wanted, registered):
        return
    # Discord refuses a list without the Entry Point command, which discord.py's own sync leaves out.
    entry_points = [
        {key: each[key] for key in _ENTRY_POINT_FIELDS if key in each}
        for each in registered
        if each.get("type") == ENTRY_POINT
    ]
    try:
        await bot.http.bulk_upsert_global_commands(bot.application_id, [*wanted, *entry_points])
    except discord.DiscordServerError:
        raise
    except discord.HTTPException as error:
        raise SettingsError(
            f"Discord refused to register the commands ({error.code}): {error.text}\n"
            "Run blackjack-bot doctor to check the application."
        ) from None
    log.info("Registered %d commands with Discord", len(wanted))
