"""What a player reads when the answer is no: the cause, and what would work."""

from collections.abc import Callable

from blackjack.bets import BadBet, BetProblem, most
from blackjack.round import IllegalMove
from blackjack.rules import HIGHEST_LIMIT, LOWEST_LIMIT, BadLimits
from blackjack.solver.position import ImpossibleHand
from blackjack.text.hand_grammar import UnreadableHand
from bot.language import Language
from bot.language.typed import bet_word
from bot.play import Refusal
from bot.ui import hands
from bot.ui.components import Screen, link_button, mention, notice, relative_time, sentences
from db.players import BeingErased


def wording(say: Language, refusal: Refusal) -> str:
    """Translate a refusal. The name of each value says how it is written: a mention, chips, a time or as it is."""
    formats: dict[str, Callable[[int], str]] = {"player": mention, "channel": "<#{}>".format, "when": relative_time}
    formats |= dict.fromkeys(("amount", "lowest", "highest"), say.chips)
    return say(refusal.reason).format_map(
        {name: formats.get(name, str)(each or 0) for name, each in refusal.values.items()}
    )


def explain(say: Language, error: BaseException, *, at_table: bool = False) -> Screen | None:
    """Return the screen for an error that the player caused, or None if it is a fault of ours."""
    match error:
        case Refusal(link=link):
            return notice(wording(say, error), link_button(say.label("Add to server"), link) if link else None)
        case BeingErased():
            return notice(say("I am still deleting your data, so nothing changed. Please try again in a minute."))
        case IllegalMove(obstacle=obstacle):
            return notice(say.again(obstacle.value))
        case BadBet():
            return _bad_bet(say, error, at_table=at_table)
        case BadLimits(min_bet=low, max_bet=high):
            return notice(
                say(
                    "A minimum bet of {min_bet} and a maximum of {max_bet} do not work. Both must be whole chips from "
                    "{lowest} to {highest}, with the minimum no higher than the maximum.",
                    min_bet=say.chips(low),
                    max_bet=say.chips(high),
                    lowest=say.chips(LOWEST_LIMIT),
                    highest=say.chips(HIGHEST_LIMIT),
                )
            )
        case UnreadableHand() | ImpossibleHand():
            return notice(say.again(error.args[0]))
    return None


def _bad_bet(say: Language, error: BadBet, *, at_table: bool) -> Screen:
    rules, balance = error.rules, error.balance
    too_much = say("That bet is more than your balance of {balance}.", balance=say.chips(balance))
    cause = {
        BetProblem.UNREADABLE: say("I could not read that as a bet."),
        BetProblem.NOT_WHOLE: say("Bets are whole chips."),
        BetProblem.BELOW_MINIMUM: say("That bet is under the minimum."),
        BetProblem.ABOVE_MAXIMUM: say("That bet is over the maximum."),
    }.get(error.problem, too_much)
    if (top := most(rules, balance)) < rules.max_bet:
        limits = say(
            "The limits are {limits}, and you can bet up to {most}.",
            limits=hands.limits(say, rules),
            most=say.chips(top),
        )
    else:
        limits = say("The limits are {limits}.", limits=hands.limits(say, rules))
    if at_table:
        return notice(
            sentences(cause, limits, say("Tap chips to make another bet, then Place Bet. No chips were taken."))
        )
    advice = say(
        "Bet a whole number such as `{example}`, or use `{min}`, `{half}` or `{max}` with `/deal`. No chips were "
        "taken.",
        example=say.chips(rules.min_bet),
        **{word: bet_word(say, word) for word in ("min", "half", "max")},
    )
    return notice(sentences(cause, limits, advice))


def database_trouble(say: Language) -> Screen:
    return notice(
        say(
            "I can't reach my database just now. No chips or hands are lost, and nothing is half done. Please try "
            "again in a moment: `/deal` shows where you stand."
        )
    )


def fault(say: Language, reference: int) -> Screen:
    """Apologise for a fault of ours, with a reference by which the host can find it in the log."""
    return notice(
        say(
            "Something went wrong on my side. No chips or hands are lost: `/deal` shows where you stand. If it happens "
            "again, give the bot's host this reference: {reference}.",
            reference=reference,
        )
    )
