"""Builds screens as plain Components V2 data, which costs far less than discord.py's view objects."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple

Component = dict[str, Any]

MAX_TEXT = 4_000
MAX_OPTIONS = 25
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"  # Unicode counts these as letters or symbols


class Action(StrEnum):
    """The first part of a button's or menu's id, which picks its handler. Each feature lists its own in a subclass.

    Old messages keep their ids for ever, so a value never changes, and a handler may only gain a last argument.
    """

    def id(self, *args: object) -> str:
        """Return the custom id that calls this action's handler with these arguments."""
        return ":".join((self, *map(str, args)))


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GO = 3
    DANGER = 4


class Colour(IntEnum):
    FELT = 0x1F8B5B
    WON = 0xF1C40F
    LOST = 0xD9534F
    QUIET = 0x8A8F98
    COACH = 0x3B82F6


class Pings(NamedTuple):
    """Whom a new message notifies, of those that it mentions. An edit notifies nobody."""

    users: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()


class Screen(NamedTuple):
    """Everything in one message. A private one is ephemeral."""

    components: list[Component]
    private: bool
    files: tuple[tuple[str, bytes], ...] = ()
    # Draws the same screen, with the same buttons, around a picture. It is sent instead wherever that costs no time.
    with_picture: Callable[[], Screen] | None = None
    pings: Pings | None = None


def screen(
    *parts: Component | None,
    colour: Colour = Colour.FELT,
    private: bool = True,
    files: tuple[tuple[str, bytes], ...] = (),
) -> Screen:
    """Put parts in one container with a coloured edge. Parts that are None are left out, here and in each builder."""
    return Screen([{"type": 17, "accent_color": int(colour), "components": [p for p in parts if p]}], private, files)


def around_picture(
    build: Callable[[Component | None], Screen],
    filename: str,
    description: str,
    draw: Callable[[], bytes],
    instead: Component | None = None,
) -> Screen:
    """Build a screen around a part, which is a picture wherever one can be sent, and `instead` elsewhere."""

    def with_picture() -> Screen:
        return build(picture(filename, description))._replace(files=((filename, draw()),))

    return build(instead)._replace(with_picture=with_picture)


def without_files(shown: Screen, excuse: str) -> Screen:
    """Put a line of text in place of each picture and download."""

    def plain(part: Component) -> Component:
        if part["type"] in (12, 13):
            return text(excuse)
        return part | {"components": [plain(each) for each in part["components"]]} if "components" in part else part

    return shown._replace(components=[plain(part) for part in shown.components], files=())


def text_length(part: Component) -> int:
    """Count the characters of a component that count towards MAX_TEXT. An emoji may count as two."""
    if "content" in part:
        return len(part["content"].encode("utf-16-le")) // 2
    return 0 if part["type"] == 1 else sum(map(text_length, part.get("components", ())))


def notice(words: str, *buttons: Component | None) -> Screen:
    """Make a short private message."""
    return screen(text(words), row(*buttons), colour=Colour.QUIET)


def confirmation(words: Component, yes: Component, cancel: Component, *, cancel_last: bool = False) -> Screen:
    """Make an "are you sure?" screen. Each answer has its own row, so Cancel can lie where the asking button did."""
    rows = [row(yes), row(cancel)] if cancel_last else [row(cancel), row(yes)]
    return screen(words, *rows, colour=Colour.LOST)


def text(*lines: str | None) -> Component:
    return {"type": 10, "content": "\n".join([line for line in lines if line is not None])}


def sentences(*whole: str | None) -> str:
    return " ".join(filter(None, whole))


def dotted(*items: str | None) -> str:
    return " · ".join(filter(None, items))


def listed(items: Iterable[str], *, numbered: bool = False) -> str:
    """Write a Markdown list. It ends in an empty line, or the next line would become part of the last item."""
    return "".join(f"{f'{place}.' if numbered else '-'} {item}\n" for place, item in enumerate(items, 1))


def button(label: str, custom_id: str, style: Style = Style.PLAIN, *, enabled: bool = True) -> Component:
    return {"type": 2, "label": label, "custom_id": custom_id, "style": int(style), "disabled": not enabled}


def link_button(label: str, url: str) -> Component:
    return {"type": 2, "label": label, "url": url, "style": 5}


def row(*controls: Component | None) -> Component | None:
    present = [control for control in controls if control]
    return {"type": 1, "components": present} if present else None


def select(
    custom_id: str,
    options: dict[str, str],
    chosen: str | None = None,
    *,
    prompt: str = "",
    notes: dict[str, str] | None = None,
) -> Component:
    """Make a menu from labels by value. `notes` has a line to go under each."""
    choices = [
        {"label": label, "value": value, "default": value == chosen} | ({"description": notes[value]} if notes else {})
        for value, label in options.items()
    ]
    return {"type": 3, "custom_id": custom_id, "options": choices} | ({"placeholder": prompt} if prompt else {})


def member_select(custom_id: str, prompt: str) -> Component:
    return {"type": 5, "custom_id": custom_id, "placeholder": prompt}


def role_select(custom_id: str, prompt: str) -> Component:
    return {"type": 6, "custom_id": custom_id, "placeholder": prompt}


def channel_select(custom_id: str, prompt: str) -> Component:
    """Make a menu of the server's text and announcement channels."""
    return {"type": 8, "custom_id": custom_id, "placeholder": prompt, "channel_types": [0, 5]}


def section(words: Component, accessory: Component) -> Component:
    return {"type": 9, "components": [words], "accessory": accessory}


def divider() -> Component:
    return {"type": 14}


def picture(filename: str, description: str) -> Component:
    return {"type": 12, "items": [{"media": {"url": f"attachment://{filename}"}, "description": description}]}


def download(filename: str) -> Component:
    return {"type": 13, "file": {"url": f"attachment://{filename}"}}


def mention(player_id: int) -> str:
    return f"<@{player_id}>"


def role_mention(role_id: int) -> str:
    return f"<@&{role_id}>"


def relative_time(unix_seconds: float) -> str:
    return f"<t:{round(unix_seconds)}:R>"


def full_time(unix_seconds: float) -> str:
    """Write a time that each reader sees by their own clock, with its weekday and date."""
    return f"<t:{round(unix_seconds)}:F>"


def signed(count: int) -> str:
    return f"{count:+}".replace("-", "−") if count else "0"


def name_or_mention(name: str, player_id: int) -> str:
    return literal(shown_name(name)) or mention(player_id)


def shown_name(name: str) -> str:
    """Make a name safe for a line: empty if it would be invisible, and isolated if it is written right to left."""
    if all(unicodedata.category(char)[0] in "CMZ" or char in _BLANK_LETTERS for char in name):
        return ""
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if right_to_left else name


def literal(words: str) -> str:
    """Escape a user's text, so that Discord takes none of it as markup, a link or a mention."""
    return re.sub(r"([\\*_~`|<>\[\]@#:/])", r"\\\1", words)
