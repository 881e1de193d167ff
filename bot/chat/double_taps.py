"""Tells a press that its player meant from a touch on a button that they had no time to see.

A message's `edited_timestamp` is not enough to say when a button appeared. Another player's bet moves it on while the
buttons stay, and Discord may leave it alone in an edit that changes only components. So each edit is also timed here,
by the steady clock, and the interactions' timestamps turn those times into Discord's.
"""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import inf

from cachetools import LRUCache

from bot.chat.discord_clock import DiscordClock, stamp_of
from bot.chat.interaction import Interaction, Pressed, buttons_in
from bot.ui.components import Component, Screen

READING_SECONDS = 0.7
_REMEMBERED = 2_000  # messages. For any other, the press itself says when its message last changed
_SLOW_EDIT_SECONDS = 1.5  # an edit that has gone unanswered for this long is taken to be on screen
_ROUNDING_SECONDS = 0.05


@dataclass(slots=True)
class _Appearance:
    """What is known of when a button first appeared."""

    not_before: float = -inf  # these two are by Discord's clock
    shown_by: float = inf
    sent: float = inf  # and these, of its edit, by the steady one
    answered: float = inf

    def when(self, edited_at: float | None, steady_to_discord: float) -> float:
        """Return when the button appeared, by Discord's clock, and remember what this press has shown about that."""
        if edited_at and edited_at > self.not_before - _ROUNDING_SECONDS:  # else it is an older edit's
            self.shown_by = min(self.shown_by, edited_at)
        self.shown_by = min(self.shown_by, self.answered + steady_to_discord)
        guess = self.sent + _SLOW_EDIT_SECONDS + steady_to_discord
        return max(self.not_before, self.shown_by if self.shown_by < inf else guess)


@dataclass(slots=True)
class _Message:
    buttons: dict[int, _Appearance] = field(default_factory=dict)
    replaced: dict[int, _Appearance] = field(default_factory=dict)  # a press may cross the edit that removes its button
    pressed_at: float = -inf  # the latest


class DoubleTaps:
    """Remembers when each button appeared. The outbox reports posts and edits, and the router asks `admits`."""

    def __init__(self, clock: DiscordClock, *, enabled: bool) -> None:
        self._clock = clock
        self._enabled = enabled
        self.identifying: dict[str, int | None] = {}  # by action, as `on_press` was given it
        self._messages = LRUCache[int, _Message](_REMEMBERED)
        self._last_acts = LRUCache[tuple[int, int], tuple[str, float]](_REMEMBERED)  # by message and player

    def posted(self, message_id: int, screen: Screen) -> None:
        """Note a new live message's buttons, in case a timer edits it before anyone has pressed one."""
        if self._enabled:
            keys = [key for _, key in self._buttons(screen.components)]
            self._messages.setdefault(
                message_id, _Message(dict.fromkeys(keys, _Appearance(shown_by=stamp_of(message_id))))
            )

    def edit_started(self, message_id: int, screen: Screen) -> None:
        """Note which buttons an edit is about to add and remove."""
        if self._enabled:
            known, now = self._messages.setdefault(message_id, _Message()), time.monotonic()
            before = known.buttons
            known.buttons = {
                key: before.get(key) or _Appearance(not_before=known.pressed_at, sent=now)
                for _, key in self._buttons(screen.components)
            }
            if before.keys() - known.buttons.keys():
                known.replaced = before

    def edit_ended(self, message_id: int, *, landed: bool) -> None:
        """Note that an edit's new buttons are now on screen, or forget them if it failed."""
        buttons = known.buttons if (known := self._messages.get(message_id)) else {}
        for key in [key for key, each in buttons.items() if each.answered == each.shown_by == inf]:
            if landed:
                buttons[key].answered = time.monotonic()
            else:
                del buttons[key]

    def overtaken_edit_landed(self, message_id: int, screen: Screen, sent: float) -> None:
        """Note that an edit has landed while a newer one is under way. The buttons that both have are on screen."""
        if known := self._messages.get(message_id):
            for _, key in self._buttons(screen.components):
                if (button := known.buttons.get(key)) and button.sent <= sent:  # else it has left and come back since
                    button.answered = min(button.answered, time.monotonic())

    def admits(self, interaction: Interaction, *, guarded: bool) -> bool:
        """Say whether a press was meant.

        It was not if a guarded button has only just appeared, or if it is the second touch after a guarded press.
        """
        if not (self._enabled and (message := interaction.pressed) and (custom_id := interaction.custom_id)):
            return True
        pressed_at, presser = stamp_of(interaction.id), (message.id, interaction.player_id)
        is_new = pressed_at - self._appearances(message, pressed_at).get(custom_id, -inf) < READING_SECONDS
        last_id, last_at = self._last_acts.get(presser, ("", -inf))
        second_touch = 0 <= pressed_at - last_at < READING_SECONDS
        if (is_new and guarded) or (second_touch and (is_new or custom_id == last_id)):
            return False
        if guarded:
            self._last_acts[presser] = custom_id, pressed_at
        return True

    def _appearances(self, message: Pressed, pressed_at: float) -> dict[str, float]:
        """Return when each button of a pressed message first appeared, by its id."""
        buttons = dict(self._buttons(message.components))
        edited_at = edited.timestamp() if (edited := message.edited_at) else None
        unknown = _Appearance(shown_by=edited_at or stamp_of(message.id))
        known = self._messages.setdefault(message.id, _Message(dict.fromkeys(buttons.values(), unknown)))
        known.pressed_at = max(known.pressed_at, pressed_at)
        lead = self._clock.steady_to_discord
        for key in known.buttons.keys() - buttons.values():
            if known.buttons[key].answered + lead < pressed_at - _SLOW_EDIT_SECONDS:
                del known.buttons[key]  # its edit was overwritten, so it will be new when it comes again
        seen = known.replaced | known.buttons
        return {each: seen.get(key, unknown).when(edited_at, lead) for each, key in buttons.items()}

    def _buttons(self, components: Iterable[Component]) -> Iterator[tuple[str, int]]:
        """Yield each button's id, and a key that stays the same for as long as it is the same button to a player."""
        for custom_id, label in buttons_in(components):
            action, *args = custom_id.split(":")
            yield custom_id, hash((label, action, *args[: self.identifying.get(action)]))
