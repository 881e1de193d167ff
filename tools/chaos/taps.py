"""A touch that came too soon to be meant changes nothing, and no other press is ignored."""

from math import inf
from typing import Any

from cogs.coach.buttons import CoachButton
from cogs.counting.buttons import CountingButton
from cogs.guide.buttons import GuideButton
from cogs.rankings.buttons import RankingsButton
from cogs.solo.buttons import SoloButton
from cogs.tables.buttons import TableButton
from cogs.wallet.buttons import WalletButton
from tools.chaos.changes import WROTE
from tools.chaos.controls import read_id
from tools.chaos.disk import Disk
from tools.chaos.host import Host
from tools.chaos.screens import Screens
from tools.chaos.stage import Ask, Stage
from tools.chaos.wire import Wire
from tools.chaos.world import Invariant, World
from tools.loopback.message import Message, walk
from tools.loopback.payloads import Json

SECOND_TOUCH = (0.2, 0.6)  # seconds after the first
SEEN_AFTER = 0.9  # the guard's 0.7 s, and the time that the bot takes to hear that its screen has landed
_MENDED_WITHIN = 2  # of an edit landing out of order, which hides buttons only for a moment
_LONGEST_HOLD = 15  # for which a global rate limit can keep an edit inside discord.py, where no stage sees it
# Buttons that may be tapped as fast as one likes: pages, and those with these words in their ids.
_PAGES = (
    SoloButton.PICK,
    WalletButton.HISTORY,
    RankingsButton.BOARD,
    RankingsButton.MANAGE,
    CoachButton.HINT,
    CountingButton.PLAN,
    CountingButton.WORTH_DETAILS,
    CoachButton.REVIEW,
    CoachButton.REVIEW_PAGE,
)
_CHOICES: dict[str, tuple[str, ...]] = {
    TableButton.BET: ("chip", "max", "clear"),
    CountingButton.COUNT: ("menu", "open", "flip", "enter"),
    GuideButton.TRY: ("rules", "deal", "train", "daily", "stats", "count"),
}


def _identity(button: Json) -> tuple[str, ...]:
    """To a player it is the same button though it was greyed out, or a chip has changed the amount in its id."""
    words = button["custom_id"].split(":")
    return button.get("label", ""), *(words[:3] if words[0] == SoloButton.PLACE else words)


def _is_free(ask: Ask) -> bool:
    action, args = read_id(ask.custom_id or "")
    return action in _PAGES or any(word in _CHOICES.get(action, ()) for word in args.values())


class Taps:
    def __init__(self, world: World, stage: Stage, wire: Wire, disk: Disk, host: Host, screens: Screens) -> None:
        self._world, self._stage, self._wire, self._host, self._screens = world, stage, wire, host, screens
        self._appeared: dict[str, dict[tuple[str, ...], float]] = {}  # by message and button
        self._recent: dict[tuple[str, int], list[Ask]] = {}  # presses that are not free, by message and player
        self._unmeant: dict[Ask, str] = {}  # with the reason
        self._first_touch: dict[Ask, Ask] = {}  # by the second on the same button
        self._posted_by: dict[str, object] = {}  # each message's process
        self._first_redrawn: dict[tuple[str | None, object], float] = {}  # by message and later process
        self._acted: set[Ask] = set()
        self._excuses: dict[Ask, str] = {}
        stage.watchers.append(self._landed)
        stage.on_press = self._pressed
        disk.listeners[WROTE].append(self._wrote)

    def why_ignored(self, ask: Ask) -> str | None:
        """For each press that was only acknowledged, in order. None if it was owed more."""
        if ask in self._excuses or ask.custom_id is None or _is_free(ask):
            return self._excuses.get(ask)
        wait = self._first_redrawn.get((ask.original_id, ask.life), inf) - ask.sent_at
        if abs(wait) < SEEN_AFTER or (0 < wait < _LONGEST_HOLD and not self._stage.stamps_edits):
            return "after a restart"  # a new process takes every button of its first edit for a new one
        return None

    def _is_in_doubt(self, message: Message) -> bool:
        """The bot cannot tell when a button appeared if the edit that showed it met a fault."""
        return self._world.now - self._stage.in_doubt_until.get(message.id, -inf) < SEEN_AFTER

    def _can_tell_age(self, message: Message) -> bool:
        if self._world.now - self._stage.reordered_at.get(message.id, -inf) < _MENDED_WITHIN:
            return False
        return self._stage.stamps_edits or not self._is_in_doubt(message)

    def _landed(self, message: Message, _: Any) -> None:
        if self._posted_by.setdefault(message.id, life := self._wire.session) is not life:
            self._first_redrawn.setdefault((message.id, life), self._world.now)
        before = self._appeared.get(message.id, {})
        buttons = [_identity(node) for node in walk(message.payload["components"]) if "custom_id" in node]
        self._appeared[message.id] = {each: before.get(each, self._world.now) for each in buttons}

    def _pressed(self, ask: Ask, message: Message) -> None:
        if not self._host.settings.rate_limit:  # which turns the guard off
            return
        now = self._world.now
        found = [each.node for each in self._screens.controls(message) if each.node["custom_id"] == ask.custom_id]
        age = now - self._appeared[message.id].get(_identity(found[0]), -inf) if found else inf
        presser = message.id, ask.user_id
        earlier = [each for each in self._recent.get(presser, ()) if now - each.sent_at < SEEN_AFTER]
        if earlier:
            self._excuses[ask] = "second touch"
        if _is_free(ask):
            return
        self._recent[presser] = [*earlier, ask]
        if age < SEEN_AFTER:
            self._excuses.setdefault(ask, "new button")
        elif self._is_in_doubt(message):
            self._excuses.setdefault(ask, "edit in doubt")
        if earlier and earlier[-1].custom_id == ask.custom_id and now - earlier[-1].sent_at <= SECOND_TOUCH[1]:
            self._first_touch[ask] = earlier[-1]
        if age <= SECOND_TOUCH[1] and self._can_tell_age(message):
            self._world.counts["presses too soon to be meant"] += 1
            self._unmeant[ask] = f"{age:.2f} s after its button appeared"

    def _wrote(self, ask: Ask) -> None:
        self._acted.add(ask)
        if ask in self._unmeant:
            self._world.fail(Invariant.MEANT, f"{ask.what} acted {self._unmeant[ask]}")
        elif self._first_touch.get(ask) in self._acted:
            self._world.fail(Invariant.MEANT, f"{ask.what} acted on both touches of a double tap")
