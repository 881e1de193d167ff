"""The /settings panel."""

from enum import StrEnum

import discord

from blackjack.chips import CHIP, chips
from blackjack.rules import AFTER_HOURS, HIGHEST_LIMIT, LOWEST_LIMIT, TABLES
from bot.services.server_settings import TURN_SECONDS
from bot.ui import hands
from bot.ui.kit import Action, Screen, button, row, screen, section, select, text
from db.servers import Server

SOFT_17 = {"table": None, "stands": False, "hits": True}
_SOFT_17_LABELS = {
    "table": "Soft 17: the table's rule",
    "stands": "Soft 17: dealer stands",
    "hits": "Soft 17: dealer hits",
}


class Setting(StrEnum):
    TABLE = "table"
    SOFT_17 = "soft17"
    TURN = "turn"
    PRIVATE = "private"
    HINTS = "hints"


def settings_screen(server: Server) -> Screen:
    soft_17 = next(word for word, value in SOFT_17.items() if value is server.hit_soft_17)
    tables = {name: f"Default table: {hands.table_name(name)}" for name in TABLES}
    turns = {str(seconds): f"Turn time: {seconds} seconds" for seconds in TURN_SECONDS}
    return screen(
        text(
            "### Server settings",
            f"`/deal` here plays {hands.table_line(server.rules())}.",
            "-# Changes are saved at once and never touch a round in play. Whoever opens a `/table` may choose other "
            f"rules and limits. The {hands.table_name(AFTER_HOURS.name)} table ignores this soft 17 and these limits.",
        ),
        row(select(Action.SETTING.id(Setting.TABLE, 0), tables, server.table_name)),
        row(select(Action.SETTING.id(Setting.SOFT_17, 0), _SOFT_17_LABELS, soft_17)),
        row(select(Action.SETTING.id(Setting.TURN, 0), turns, str(server.turn_seconds))),
        section(
            text(f"Bets are **{chips(server.min_bet)} to {chips(server.max_bet)}**"),
            button("Bet limits", Action.ASK_LIMITS.id(server.min_bet, server.max_bet)),
        ),
        section(
            text(f"Solo rounds are **{'private' if server.private else 'public'}**"),
            button(
                "Make public" if server.private else "Make private",
                Action.SETTING.id(Setting.PRIVATE, int(not server.private)),
            ),
        ),
        section(
            text(f"Hints are **{'on' if server.hints else 'off'}**"),
            button(
                "Turn hints off" if server.hints else "Turn hints on",
                Action.SETTING.id(Setting.HINTS, int(not server.hints)),
            ),
        ),
    )


def limits_form(min_bet: int, max_bet: int) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Bet limits", custom_id=Action.LIMITS.id())
    allowed = f"Whole chips, {chips(LOWEST_LIMIT)} to {chips(HIGHEST_LIMIT)}"
    for label, name, amount in (("Minimum bet", "min_bet", min_bet), ("Maximum bet", "max_bet", max_bet)):
        field = discord.ui.TextInput[discord.ui.Modal](custom_id=name, default=str(amount // CHIP), max_length=20)
        form.add_item(discord.ui.Label(text=label, description=allowed, component=field))
    form.stop()  # or discord.py keeps it
    return form
