"""Checks the token, and explains to the host why the bot could not log in to Discord."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.settings import ENV_FILE, ENVIRONMENT, Settings, SettingsError

PORTAL = "https://discord.com/developers/applications"
_TOKEN_PAGE = f"{PORTAL} (your application, Bot, Reset Token)"


def require_token(settings: Settings) -> str:
    """Return the bot's token. Raise SettingsError if it is missing or cannot be one."""
    token = settings.discord_token.get_secret_value().strip().removeprefix("Bot ")
    if not token:
        raise SettingsError(
            f"DISCORD_TOKEN is not set. Copy .env.example to {ENV_FILE.absolute()} and paste in the token from "
            f"{_TOKEN_PAGE}. To play with no token, run blackjack-bot demo."
        )
    if not (token.isascii() and token.isprintable()):
        raise _bad_token(settings, "No token has the characters that are in")
    return token


def _bad_token(settings: Settings, cause: str) -> SettingsError:
    origin = settings.origin("DISCORD_TOKEN")
    unset = " Or unset it, and the one in .env is used." if origin == ENVIRONMENT and ENV_FILE.is_file() else ""
    return SettingsError(
        f"{cause} DISCORD_TOKEN from {origin}. Replace it there with a new one from {_TOKEN_PAGE}.{unset}"
    )


@contextmanager
def explain_discord_errors(settings: Settings) -> Iterator[None]:
    """Turn a failure to reach or use Discord into a SettingsError that has the cause and the remedy."""
    try:
        yield
    except discord.LoginFailure:
        raise _bad_token(settings, "Discord rejected") from None
    except discord.ConnectionClosed as error:
        raise SettingsError(
            f"Discord closed the connection with code {error.code}. Check DISCORD_TOKEN, SHARD_COUNT and SHARD_IDS."
        ) from None
    except discord.DiscordServerError as error:
        raise SettingsError(f"Discord is in trouble ({error.status}). Try again later.") from None
    except discord.HTTPException as error:
        # The text is cut short because a blocked address is answered with a whole web page.
        raise SettingsError(
            f"Discord refused a request: {error!s:.300}\nIf that names nothing to mend, this machine's address may be "
            "blocked for a while. Try again in an hour."
        ) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        raise SettingsError(
            f"Could not reach Discord ({str(error) or type(error).__name__}). Check the network and try again."
        ) from None
