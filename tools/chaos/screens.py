"""Everything that the bot sends is held to the database at that moment: it shows only what is stored, and no secret."""

import re
from collections import deque
from typing import Any, NamedTuple

from blackjack.cards import Card
from blackjack.view import RoundView
from cogs.coach.buttons import CoachButton
from cogs.solo.buttons import SoloButton
from cogs.tables.buttons import TableButton
from cogs.wallet.buttons import WalletButton
from db import rounds
from db.rounds import StoredRound
from tools.chaos.attachments import inspect_files, seeds_in_use
from tools.chaos.controls import Control, controls, read_id
from tools.chaos.disk import Disk
from tools.chaos.stage import Ask, Stage
from tools.chaos.world import Invariant, World
from tools.loopback.message import Message
from tools.loopback.payloads import Place
from tools.players import CARDS

_FACE = re.compile(r"<:(\w+):|(`[^` ]{2,4}`)")
_MOVES = (SoloButton.MOVE, TableButton.MOVE)
_TABLE = (TableButton.BET, TableButton.MOVE)


def cards_in(text: str) -> list[Card]:
    """Those that are face up, in the order of showing."""
    return [card for emoji, plain in _FACE.findall(text) if (card := CARDS.get(emoji or plain))]


class Shown(NamedTuple):
    stored: StoredRound
    view: RoundView


class Screens:
    def __init__(self, world: World, stage: Stage, disk: Disk) -> None:
        self._world, self._disk = world, disk
        self.erased: set[int] = set()
        self.rounds: dict[int, Shown] = {}  # as stored when each was last sent
        self.tables: dict[Place, str] = {}  # each channel's newest table message
        self.public: deque[Message] = deque(maxlen=30)
        self._controls: dict[str, tuple[Message, list[Control]]] = {}
        stage.watchers.append(self._landed)

    def controls(self, message: Message) -> list[Control]:
        known = self._controls.get(message.id)
        if known is None or known[0] is not message:
            known = self._controls[message.id] = message, controls(message.payload["components"])
        return known[1]

    def turn_on(self, message: Message) -> tuple[int, int] | None:
        """The round and step that a table's message asks for a move in."""
        for action, args, _ in self.controls(message):
            if action == TableButton.MOVE:
                return int(args["round_id"]), int(args["step"])
        return None

    def is_table(self, message: Message) -> bool:
        return any(control.action in _TABLE for control in self.controls(message))

    def has_a_part(self, table: Message, player_id: int) -> bool:
        if (turn := self.turn_on(table)) is None or turn[0] not in self.rounds:
            return True
        stored, view = self.rounds[turn[0]]
        seat = stored.seat_of(player_id)
        return seat is not None and (view.insuring or view.turn == seat)

    def _landed(self, message: Message, ask: object) -> None:
        if not message.private:
            self.public.append(message)
            for _, args, _ in self.controls(message):
                shown = self.rounds.get(int(args.get("round_id", 0)))
                if shown and shown.stored.purse_id:
                    self._world.fail(Invariant.SECRET, f"message {message.id} shows a tournament's hand to everyone")
            if self.is_table(message):
                place = Place.of_channel(int(message.payload["channel_id"]))
                self.tables[place] = max(self.tables.get(place, ""), message.id)

    def inspect(self, text: str, body: Any, ask: Ask | None) -> None:
        self._require_no_seed(text)
        inspect_files(self._world, self._disk, text, body, ask)
        if not isinstance(body, dict) or not (components := body.get("data", body).get("components")):
            return
        offered = controls(components) if "title" not in body.get("data", ()) else []
        named = {
            each.args.get("ticket" if each.action == SoloButton.CHANGE_BET else "round_id", "0") for each in offered
        } - {"0"}
        pressed, pressed_args = read_id(ask.custom_id) if ask and ask.custom_id else ("", {})
        if pressed == CoachButton.HINT and not named:
            named = {pressed_args["round_id"]}
        if len(named) == 1 and f'"{WalletButton.HISTORY}:' not in text:
            steps = [int(each.args["step"]) for each in offered if each.action in _MOVES]
            self._inspect_round(
                int(named.pop()), text, steps[0] if steps else 0 if pressed == CoachButton.HINT else None
            )

    def _require_no_seed(self, text: str) -> None:
        if found := self._world.secrets_in(text):
            self._world.counts["seeds revealed"] += 1
            if early := found & {seed.hex() for seed in seeds_in_use(self._disk)}:
                self._world.fail(Invariant.SECRET, f"the seed {min(early)} went out while it was in use")

    def _inspect_round(self, round_id: int, text: str, step: int | None) -> None:
        """`step` is None if the screen shows the round as over."""
        stored = self._disk.read(rounds.find, round_id)
        if stored is None:
            if not self._was_erased(round_id):
                self._world.fail(Invariant.KEPT, f"round {round_id} is shown and not stored")
            return
        if not (stored.finished if step is None else stored.step >= step):
            self._world.fail(Invariant.KEPT, f"round {round_id} is shown further on than it is stored")
        known = self.rounds.get(round_id)
        view = known.view if known and known.stored.step == stored.step else stored.as_it_stands().view
        self.rounds[round_id] = Shown(stored, view)
        face_up = [*view.dealer, *(card for seat in view.seats for hand in seat.hands for card in hand.cards)]
        for card in cards_in(text):
            if card not in face_up:
                self._world.fail(Invariant.SECRET, f"round {round_id} shows {card} early: {text}")
                return
            face_up.remove(card)

    def _was_erased(self, round_id: int) -> bool:
        if known := self.rounds.get(round_id):
            return all(seat.player_id is None or seat.player_id in self.erased for seat in known.stored.seats)
        [(last,)] = self._disk.rows("SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = 'rounds'")
        return bool(round_id <= last)

    def require_all_kept(self) -> None:
        for round_id, (then, _) in self.rounds.items():
            if (now := self._disk.read(rounds.find, round_id)) is None:
                kept = self._was_erased(round_id)
            else:
                same_deal = (now.seed, now.phrase, now.rules) == (then.seed, then.phrase, then.rules)
                kept = same_deal and all(a[: len(b)] == b for a, b in zip(now.moves, then.moves, strict=True))
            if not kept:
                self._world.fail(Invariant.KEPT, f"round {round_id} is no longer as it was shown")
        self._world.counts["rounds shown"] = len(self.rounds)
