"""The game, taught from a table's real rules."""

from blackjack.chips import STARTING_BALANCE, chips
from blackjack.rules import Move, Rules
from bot.ui import hands
from bot.ui.hands import Faces
from bot.ui.kit import Screen, listed, screen, text


def rules_screen(rules: Rules, faces: Faces) -> Screen:
    soft_17 = (
        "hits a soft 17 and stands on any other 17 or more"
        if rules.hit_soft_17
        else "stands on 17 or more, soft 17 included"
    )
    return screen(
        text(
            f"## Blackjack at the {hands.table_name(rules.name)} table",
            "Get closer to 21 than the dealer without going over. Going over is a **bust**, and loses at once.",
            "### Counting",
            "2 to 10 count their number, and J, Q and K count 10. An ace is 11, which makes a **soft** hand, "
            "and drops to 1 if you would bust.",
            f"{hands.spread(('As', '6h'), faces)} is soft 17",
            f"{hands.spread(('As', '6h', 'Td'), faces)} is 17",
            f"{hands.spread(('As', 'Kh'), faces)} as your first two cards is a **blackjack**",
            "### A round",
            f"Bet {hands.limits(rules)} with `/deal`. You get two cards. The dealer shows one and peeks at the other: "
            "a dealer blackjack ends the round there. Otherwise you choose:",
            *_move_lines(rules),
            f"A hand of 21 stands by itself. Then the dealer draws to 16, and {soft_17}.",
            "### What you win",
            "A win pays 1:1, so a bet of 50 returns 100. A blackjack pays 3:2 and returns 125. "
            "Equal totals are a **push**, and your bet comes back.",
            f"-# {rules.decks} decks, shuffled anew for each round (`/fair`). You start with {chips(STARTING_BALANCE)} "
            "practice chips, and `/reset chips` brings them back. Learn the best play with `/chart` and `/train`, "
            "or play with friends at a `/table`.",
        )
    )


def _move_lines(rules: Rules) -> list[str]:
    aces = (
        "Split aces play like any hand."
        if rules.play_split_aces
        else "Split aces get one card each and cannot be split again."
    )
    explained = {
        Move.HIT: "**Hit**: take a card.",
        Move.STAND: "**Stand**: keep what you have.",
        Move.DOUBLE: "**Double**: on any two cards, double the bet and take exactly one more card.",
        Move.SPLIT: (
            f"**Split**: for a second bet, play two cards of equal value as two hands, up to {rules.max_hands} hands. "
            f"Split hands may double, but their 21 is not a blackjack. {aces}"
        ),
        Move.SURRENDER: "**Surrender**: give up your first two cards and get half the bet back.",
        Move.INSURE: (
            "**Insurance**: asked before the peek when the dealer shows an ace. It costs half your bet and pays 2:1 "
            "if the dealer has blackjack."
        ),
    }
    lines = [listed(words for move, words in explained.items() if rules.offers(move))]
    lacking = [words.split("**")[1].lower() for move, words in explained.items() if not rules.offers(move)]
    return [*lines, f"-# Not at this table: {', '.join(lacking)}."] if lacking else lines
