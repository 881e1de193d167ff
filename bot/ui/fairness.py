"""The promise of the next shuffle, and the proof of a finished one."""

import json

from blackjack.shoe import MAX_PHRASE
from bot.services.fairness import Fairness, Proof
from bot.ui.kit import Action, Component, Screen, button, literal, row, screen, text


def fair_screen(fairness: Fairness) -> Screen:
    phrase = f"Your phrase: {literal(fairness.phrase)}" if fairness.phrase else "You have no phrase."
    return screen(
        text(
            "### Your next shuffle",
            "Its seed is fixed already, before you bet. This is the seed's SHA-256:",
            f"`{fairness.next_hash}`",
            phrase,
            f"-# A phrase (`/fair phrase`, up to {MAX_PHRASE} characters) goes into the shuffle. Choose a new one "
            "after seeing the hash, and I cannot have picked your cards. A shared table shows its own hash, and mixes "
            "the phrases of all its seats.",
        ),
        text("### Your round in play", f"Its seed's SHA-256 is `{fairness.open_hash}`") if fairness.open_hash else None,
        _proof(fairness.proof) if fairness.proof else None,
        row(button("Clear phrase", Action.CLEAR_PHRASE.id()) if fairness.phrase else None),
    )


def _proof(proof: Proof) -> Component:
    # A backtick in a phrase would end the code block. As a JSON escape it means the same.
    record = json.dumps(proof.record).replace("`", "\\u0060")
    return text(
        f"### Round {proof.round_id}",
        f"Seed: `{proof.record['seed']}`",
        f"Its SHA-256, promised before the bet: `{proof.seed_hash}`",
        f"```json\n{record}\n```",
        "-# `blackjack-bot replay` plays this record again. The project's fairness page checks it in ten lines.",
    )
