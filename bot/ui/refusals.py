"""What a player reads when the answer is no: the cause, and what would work."""

from blackjack.bets import BadBet, BetProblem, most
from blackjack.chips import STARTING_BALANCE, chips
from blackjack.coach.hand_text import UnreadableHand
from blackjack.coach.position import ImpossibleHand
from blackjack.round import IllegalMove
from blackjack.rules import AFTER_HOURS, HIGHEST_LIMIT, LOWEST_LIMIT, BadLimits
from blackjack.shoe import MAX_PHRASE
from blackjack.view import Obstacle
from bot.rate_limit import WINDOW_SECONDS
from bot.services.refusals import Reason, Refusal
from bot.ui import hands
from bot.ui.kit import Screen, mention, notice
from bot.ui.solo import reset_button, reset_would_help

_LIMIT_RANGE = f"whole chips from {chips(LOWEST_LIMIT)} to {chips(HIGHEST_LIMIT)}"

_REASONS = {
    Reason.NOT_YOURS: "That round belongs to another player. `/deal` starts your own.",
    Reason.ROUND_GONE: "That round is not stored. `/history` lists yours, and `/deal` starts a new one.",
    Reason.ROUND_NOT_OVER: "That round is still in play. Try again once it is over for every seat.",
    Reason.NOT_IN_ROUND: "You had no seat in that round. `/history` lists yours.",
    Reason.NO_DECISIONS: "You had no decision to make in that round, so there is nothing to review.",
    Reason.DECISION_PASSED: "That decision has already been made. Review explains it once the round is over.",
    Reason.HINTS_OFF: "Hints are turned off in this server. You can still Review the round afterwards.",
    Reason.SOLO_ROUND_OPEN: "You have a round in play. Finish it first: `/deal` shows it again.",
    Reason.STAKE_AT_TABLE: (
        "Your chips are on the table in <#{about}>. Finish that round first, or press Leave before the deal. "
        "`/table` in that channel shows it again."
    ),
    Reason.ANSWERED_ALREADY: "That confirmation is used up, so nothing changed. Run the command again if you need to.",
    Reason.NOT_YOUR_TURN: "It is {player}'s turn.",
    Reason.WAITING_FOR_INSURANCE: "It is not your turn: the table is waiting for other players to answer on insurance.",
    Reason.BET_PLACED_ALREADY: "Your bet is already placed. To change it, press Leave and bet again.",
    Reason.NO_CHIPS_CHOSEN: "Tap some chips first, then press Place Bet.",
    Reason.NO_EARLIER_BET: "You have not played at this table yet. Tap some chips, then press Place Bet.",
    Reason.NOT_SEATED: "You have no bet on this table.",
    Reason.NOT_THE_OPENER: "Only the player who opened the table can deal early. Cards come when the countdown ends.",
    Reason.NO_BETS: "Nobody has placed a bet yet.",
    Reason.BAD_PHRASE: f"A phrase is one line of up to {MAX_PHRASE} characters. Yours was not changed.",
    Reason.UNREADABLE_LIMIT: f"Bet limits are {_LIMIT_RANGE}, such as `50`, `1,000` or `5k`. Nothing changed.",
    Reason.LIMIT_LEFT_OUT: (
        "That does not fit with the limit that you left out, which is {amount} here. Give both `min_bet` and `max_bet`."
    ),
    Reason.NOTHING_STORED: "Nothing is stored about you.",
    Reason.DAILY_UNFINISHED: "Finish the day's ten decisions first: `/daily` carries on where you stopped.",
    Reason.NEEDS_A_SERVER: "That works only in a server. `/deal` works anywhere.",
    Reason.BOT_NOT_IN_SERVER: (
        "A table runs on timers, and I can only keep its message up to date in a server that I have joined. "
        "Ask someone with Manage Server to open my profile and choose Add App, then Add to Server. "
        "`/deal` works here as it is."
    ),
    Reason.BOT_LACKS_ACCESS: (
        "A table runs on timers, and I cannot keep its message up to date in this channel. "
        "Ask a moderator to give me the View Channel and Send Messages permissions here, or try another channel. "
        "`/deal` works here as it is."
    ),
    Reason.NEEDS_MANAGE_SERVER: "Only members with the Manage Server permission can change the settings.",
    Reason.TOO_FAST: (
        f"Easy does it. The limit is {{about}} commands and presses in {WINDOW_SECONDS} seconds. "
        "Nothing changed, so please try again in a moment."
    ),
    Reason.UNKNOWN_CONTROL: "I don't know that button or command, so nothing changed. `/deal` shows your round.",
}

_OBSTACLES = {
    Obstacle.ROUND_OVER: "That round is over.",
    Obstacle.NOT_AT_THIS_TABLE: "This table does not offer that move. `/rules` lists what it has.",
    Obstacle.NOT_YOUR_TURN: "It is not your turn.",
    Obstacle.INSURANCE_FIRST: "Answer the insurance question first.",
    Obstacle.INSURANCE_NOT_ASKED: "Insurance is not on offer now.",
    Obstacle.NOT_TWO_CARDS: "That move is open only to a hand of two cards.",
    Obstacle.NOT_A_PAIR: "Only two cards of equal value can be split.",
    Obstacle.TOO_MANY_HANDS: "You already have as many hands as this table allows.",
    Obstacle.ALREADY_SPLIT: "A split hand cannot be surrendered.",
    Obstacle.TOO_FEW_CHIPS: "That move takes a second bet, and you don't have the chips for it.",
}


def explain(error: BaseException) -> Screen | None:
    """None if the error is a fault and not a refusal."""
    match error:
        case Refusal(reason=reason, about=about):
            return notice(_REASONS[reason].format(about=about, player=mention(about), amount=chips(about or 0)))
        case IllegalMove(obstacle=obstacle):
            return notice(_OBSTACLES[obstacle])
        case BadBet():
            return _bad_bet(error)
        case BadLimits(min_bet=low, max_bet=high):
            return notice(
                f"A minimum bet of {chips(low)} and a maximum of {chips(high)} do not work. "
                f"Both must be {_LIMIT_RANGE}, with the minimum no higher than the maximum."
            )
        case UnreadableHand() | ImpossibleHand():
            return notice(str(error))
    return None


def _bad_bet(error: BadBet) -> Screen:
    rules, balance = error.rules, error.balance
    if error.problem is BetProblem.CANNOT_PAY_MINIMUM:
        short = f"You have {chips(balance)}, and the minimum bet here is {chips(rules.min_bet)}."
        if rules.min_bet <= STARTING_BALANCE:
            return notice(f"{short} `/reset chips` starts you afresh with {chips(STARTING_BALANCE)}.", reset_button())
        elsewhere = f"`/deal` at the {AFTER_HOURS.name} table always takes bets from {chips(AFTER_HOURS.min_bet)}."
        offer = [reset_button()] if reset_would_help(balance, rules.min_bet) else []
        return notice(f"{short} That is more than `/reset chips` gives, but {elsewhere}", *offer)
    cause = {
        BetProblem.UNREADABLE: "I could not read that as a bet.",
        BetProblem.NOT_WHOLE: "Bets are whole chips.",
        BetProblem.BELOW_MINIMUM: "That bet is under the minimum.",
        BetProblem.ABOVE_MAXIMUM: "That bet is over the maximum.",
        BetProblem.ABOVE_BALANCE: f"That bet is more than your balance of {chips(balance)}.",
    }[error.problem]
    top = most(rules, balance)
    within_reach = f", and you can bet up to {chips(top)}" if top < rules.max_bet else ""
    return notice(
        f"{cause} The limits are {hands.limits(rules)}{within_reach}. "
        "Bet a whole number, or use `min`, `half` or `max` with `/deal`. No chips were taken."
    )


def database_trouble() -> Screen:
    return notice(
        "I can't reach my database just now. No chips or hands are lost, and nothing is half done. "
        "Please try again in a moment: `/deal` shows where you stand."
    )


def fault(reference: int) -> Screen:
    return notice(
        "Something went wrong on my side. No chips or hands are lost: `/deal` shows where you stand. "
        f"If it happens again, give the bot's host this reference: {reference}."
    )
