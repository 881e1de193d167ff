"""How to play, written from a table's real rules."""

from blackjack.chips import CHIP, STARTING_BALANCE
from blackjack.rules import DoubleOn, Move, Rules
from bot.language import Language
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.hands import MOVE_WORDS, Faces
from bot.ui.rules import double_totals, rule_phrases
from cogs.guide.buttons import GuideButton
from cogs.guide.service import Start

_EXAMPLE_BET = 50 * CHIP


def rules_screen(say: Language, rules: Rules, faces: Faces, start: Start = Start.SAVED) -> ui.Screen:
    """Explain the game under these rules. `start` is where its Customise button opens the panel."""
    if rules.hit_soft_17:
        soft_17 = say(
            "A hand of 21 stands by itself. Then the dealer draws to 16, and hits a soft 17 and stands on any other 17 "
            "or more."
        )
    else:
        soft_17 = say(
            "A hand of 21 stands by itself. Then the dealer draws to 16, and stands on 17 or more, soft 17 included."
        )
    if rules.hole_card:
        deal = say(
            "The dealer shows one and peeks at the other: a dealer blackjack ends the round there. Otherwise you "
            "choose:"
        )
    else:
        deal = say(
            "The dealer gets one, and a second only after you have played. If that makes a blackjack you lose every "
            "stake, doubles and splits too, unless you have one as well. You choose:"
        )
    example = min(max(_EXAMPLE_BET, rules.min_bet), rules.max_bet)
    return ui.screen(
        ui.text(
            say("## Blackjack at the {table} table", table=hands.rules_name(say, rules))
            if rules.preset
            else say("## Blackjack at a Custom table"),
            None if rules.preset else f"-# {say.series(rule_phrases(say, rules))}",
            say("Get closer to 21 than the dealer without going over. Going over is a **bust**, and loses at once."),
            # Translators: What cards are worth. This is not card counting.
            say("### Counting"),
            say(
                "2 to 10 count their number, and J, Q and K count 10. An ace is 11, which makes a **soft** hand, and "
                "drops to 1 if you would bust."
            ),
            say("{cards} is soft 17", cards=hands.spread(("As", "6h"), faces)),
            say("{cards} is 17", cards=hands.spread(("As", "6h", "Td"), faces)),
            say("{cards} as your first two cards is a **blackjack**", cards=hands.spread(("As", "Kh"), faces)),
            say("### A round"),
            ui.sentences(say("Bet {limits} with `/deal`. You get two cards.", limits=hands.limits(say, rules)), deal),
            *_move_lines(say, rules),
            soft_17,
            say("### What you win"),
            say(
                "A win pays 1:1, so a bet of {bet} returns {win}. A blackjack pays {odds} and returns {blackjack}. "
                "Equal totals are a **push**, and your bet comes back.",
                bet=say.chips(example),
                win=say.chips(2 * example),
                odds=rules.blackjack_pays,
                blackjack=say.chips(example + rules.blackjack_pays.on(example)),
            ),
            ui.sentences(
                say.plural(
                    "-# {count} deck, shuffled anew for each round (`/fair`).",
                    "-# {count} decks, shuffled anew for each round (`/fair`).",
                    rules.decks,
                ),
                say(
                    "You start with {starting_balance} practice chips, and get a refill if they run out. Learn the "
                    "best play with `/chart` and `/train`, or play with friends at a `/table`.",
                    starting_balance=say.chips(STARTING_BALANCE),
                ),
            ),
        ),
        ui.row(ui.button(say.label("Customise"), GuideButton.CUSTOMISE.id(rules.spelling, "", start))),
    )


def _move_lines(say: Language, rules: Rules) -> list[str]:
    explained = {
        Move.HIT: say("**Hit**: take a card."),
        Move.STAND: say("**Stand**: keep what you have."),
        Move.DOUBLE: say("**Double**: on any two cards, double the bet and take exactly one more card.")
        if rules.double_on is DoubleOn.ANY
        else say(
            "**Double**: on hard {totals}, double the bet and take exactly one more card.",
            totals=double_totals(say, rules.double_on),
        ),
        Move.SPLIT: ui.sentences(
            say(
                "**Split**: for a second bet, play two cards of equal value as two hands, up to {two_to_four} hands.",
                two_to_four=rules.max_hands,
            ),
            say("Split hands may double, but their 21 is not a blackjack.")
            if rules.double_after_split
            else say("Split hands cannot double, and their 21 is not a blackjack."),
            _split_aces(say, rules),
        ),
        Move.SURRENDER: ui.sentences(
            say("**Surrender**: give up your first two cards and get half the bet back."),
            None if rules.hole_card else say("Not against an ace."),
        ),
        Move.INSURE: say(
            "**Insurance**: asked before the peek when the dealer shows an ace. It costs half your bet and pays 2:1 if "
            "the dealer has blackjack."
        )
        if rules.hole_card
        else say(
            "**Insurance**: asked first when the dealer shows an ace. It costs half your bet and pays 2:1 if the "
            "dealer makes blackjack."
        ),
    }
    lines = [ui.listed(words for move, words in explained.items() if rules.offers(move))]
    lacking = [say(MOVE_WORDS[move]) for move in explained if not rules.offers(move)]
    return [*lines, say("-# Not at this table: {moves}.", moves=say.series(lacking))] if lacking else lines


def _split_aces(say: Language, rules: Rules) -> str:
    if rules.play_split_aces:
        if rules.max_hands > 2 and not rules.resplit_aces:
            return say("Split aces play like any hand, but cannot be split again.")
        return say("Split aces play like any hand.")
    if rules.max_hands > 2 and rules.resplit_aces:
        return say("Split aces get one card each, and can be split again.")
    return say("Split aces get one card each and cannot be split again.")
