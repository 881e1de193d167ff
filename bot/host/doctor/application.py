"""The doctor's checks of the Discord application: its token, install settings, commands and emojis. They only read."""

from collections.abc import Iterator

import discord

from bot.chat.card_emojis import NAMES, uploaded_faces
from bot.chat.command_sync import out_of_date
from bot.client import PERMISSIONS, BlackjackBot, invite_link
from bot.host.doctor.finding import Finding, failed, note, ok
from bot.host.doctor.gallery import throwaway_database
from bot.host.login import PORTAL, require_token
from bot.settings import Settings

_START = "Start the bot (of several processes, the one with shard 0)"


async def check_token(client: discord.Client, settings: Settings) -> list[Finding]:
    await client.login(require_token(settings))
    return [ok(f"Discord accepts it as {client.user}.")]


async def check_install(client: discord.Client) -> list[Finding]:
    assert client.application is not None
    return list(_install_faults(client.application)) or [ok(f"Add the bot to a server: {invite_link(client)}")]


def _install_faults(app: discord.AppInfo) -> Iterator[Finding]:
    page = f"{PORTAL}/{app.id}"
    if app.interactions_endpoint_url:
        yield failed(
            "Discord sends commands to an Interactions Endpoint URL, so the bot would never hear them.",
            f"Clear it at {page}/information",
        )
    if app.bot_require_code_grant:
        yield failed("No invite link can add the bot.", f"Turn off Requires OAuth2 Code Grant at {page}/bot")
    for name, config in (("Guild", app.guild_integration_config), ("User", app.user_integration_config)):
        if config is None:
            yield failed(f"{name} Install is off, and the commands ask for it.", f"Tick it at {page}/installation")
    if app.guild_integration_config is None:
        return
    if not app.bot_public:
        yield note("The bot is private, so only you can add it to a server, by the link that a start prints.")
        return
    asked = app.guild_integration_config.oauth2_install_params
    where = f"under Default Install Settings, Guild Install, at {page}/installation"
    if asked is None or "bot" not in asked.scopes:
        yield failed(
            "Add App lacks the bot scope, so /table would not work in a server that used it.", f"Add bot {where}"
        )
    granted = asked.permissions if asked else discord.Permissions.none()
    if not granted.administrator and (lacking := PERMISSIONS & ~granted).value:
        yield failed("Add App does not ask for every permission.", f"Add {permission_names(lacking)} {where}")


def permission_names(permissions: discord.Permissions) -> str:
    names = [name.replace("read_messages", "view_channel") for name, on in permissions if on]
    return ", ".join(name.replace("_", " ").title().replace(" In ", " in ") for name in names)


async def check_commands(client: discord.Client, settings: Settings) -> list[Finding]:
    async with throwaway_database() as database, BlackjackBot(settings, database) as offline:
        await offline.load_features()
        stale, count = await out_of_date(client, offline.tree), len(offline.tree.get_commands())
    if not stale:
        return [ok(f"All {count} are registered.")]
    names = ", ".join(f"/{name}" for name in stale)
    return [failed(f"Discord lacks these, or has another version's: {names}.", f"{_START}, which registers them.")]


async def check_emojis(client: discord.Client) -> list[Finding]:
    if missing := len(NAMES) - len(await uploaded_faces(client)):
        remedy = f"{_START}, and give it a few minutes to upload them. If it cannot, its log says why."
        return [failed(f"{missing} of {len(NAMES)} card emojis are missing, so cards are shown as text.", remedy)]
    return [ok(f"All {len(NAMES)} card emojis are uploaded.")]
