"""The promise of the next shuffle, and the proof of a finished one."""

import json
from functools import partial
from math import ceil

from blackjack.cards import DECK
from bot.language import Language
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.errors import wording
from bot.ui.hands import Faces
from cogs.fairness.buttons import FairnessButton
from cogs.fairness.service import Fairness, Proof

_SCRIPT_NAME = "check.py"
# It imports nothing of ours, so that checking takes no trust in us.
_SCRIPT = """\
import hashlib, hmac

seed = bytes.fromhex("{seed}")
phrase = {phrase!a}
shoe = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"] * {decks}
size = len(shoe)
shoe *= {shoes}  # a shoe that runs out goes on with a new one
for i in range(len(shoe)):
    digest = hmac.digest(seed, f"{{phrase}}:{{i}}".encode(), "sha256")
    j = i + int.from_bytes(digest, "big") % (size - i % size)
    shoe[i], shoe[j] = shoe[j], shoe[i]
print("Hash:", hashlib.sha256(seed).hexdigest())
print("Dealt:", *shoe[:{count}])
"""


def fair_screen(say: Language, fairness: Fairness, faces: Faces) -> ui.Screen:
    files = ((_SCRIPT_NAME, _script(fairness.proof)),) if fairness.proof else ()
    return ui.screen(*hands.fitted(partial(_hashes_and_proof, say, fairness), faces), files=files)


def _hashes_and_proof(say: Language, fairness: Fairness, faces: Faces) -> list[ui.Component | None]:
    proof = fairness.proof
    own_phrase = (
        say("Your phrase: {phrase}", phrase=ui.literal(fairness.phrase))
        if fairness.phrase
        else say("You have no phrase.")
    )
    return [
        ui.text(
            say("### Your next shuffle"),
            say("Its seed is fixed already, before you bet. This is the seed's SHA-256:"),
            f"`{fairness.next_hash}`",
            own_phrase,
            say(
                "-# Set a new `/fair phrase` after seeing this hash, and I cannot have picked your cards. A shared "
                "table has its own hash, and mixes every seat's phrase."
            ),
        ),
        ui.text(say("### Your round in play"), say("Its seed's SHA-256 is `{open_hash}`", open_hash=fairness.open_hash))
        if fairness.open_hash
        else None,
        ui.text(say("### Phrase saved, but no round"), wording(say, fairness.no_proof)) if fairness.no_proof else None,
        _proof(say, proof, faces) if proof else None,
        ui.download(_SCRIPT_NAME) if proof else None,
        ui.row(ui.button(say.label("Clear phrase"), FairnessButton.CLEAR_PHRASE.id()) if fairness.phrase else None),
    ]


def _script(proof: Proof) -> bytes:
    seed, phrase = proof.record["seed"], proof.record["phrase"]
    decks, count = proof.view.rules.decks, len(proof.dealt)
    shoes = ceil(count / (decks * len(DECK)))
    return _SCRIPT.format(seed=seed, phrase=phrase, decks=decks, shoes=shoes, count=count).encode()


def _proof(say: Language, proof: Proof, faces: Faces) -> ui.Component:
    # A backtick in a phrase would end the code block. As a JSON escape it means the same.
    record = json.dumps(proof.record).replace("`", "\\u0060")
    steps = (
        say("Run `{file}`, below, in any Python. It shuffles again from the seed.", file=_SCRIPT_NAME),
        say("Its hash must be the one that you saw before the bet."),
        say("Its cards must be the ones dealt."),
    )
    return ui.text(
        say("### Round {round_id}", round_id=proof.round_id),
        say("Dealer {cards}", cards=hands.spread(proof.view.dealer, faces)),
        # Translators: The player's own hand, under the dealer's.
        *[say("You {cards}", cards=hands.spread(hand.cards, faces)) for hand in proof.view.seats[proof.seat].hands],
        say("Dealt in this order:"),
        f"`{' '.join(proof.dealt)}`",
        say("Seed: `{seed}`", seed=proof.record["seed"]),
        say("Its SHA-256: `{seed_hash}`", seed_hash=proof.seed_hash),
        say("**To check it**"),
        ui.listed(steps, numbered=True),
        say("-# The round's record, for `blackjack-bot replay`:"),
        f"```json\n{record}\n```",
    )
