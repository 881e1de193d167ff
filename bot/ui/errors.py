"""What a player reads when the answer is no: the cause, and what would work."""

from blackjack.bets import BadBet, BetProblem, most
from blackjack.chips import STARTING_BALANCE
from blackjack.round import IllegalMove
from blackjack.rules import AFTER_HOURS, HIGHEST_LIMIT, LOWEST_LIMIT, BadLimits
from blackjack.shoe import MAX_PHRASE
from blackjack.solver.position import ImpossibleHand
from blackjack.text.hand_grammar import UnreadableHand
from blackjack.view import Obstacle
from bot.chat.rate_limit import WINDOW_SECONDS
from bot.language import Language, phrase
from bot.language.typed import bet_word
from bot.play.refusals import CannotPay, Reason, Refusal
from bot.ui import hands
from bot.ui.components import Screen, link_button, mention, notice, sentences
from cogs.wallet.screens import refill_button, refill_offer, reset_button, reset_would_help
from db.players import BeingErased

_REASONS = {
    Reason.NOT_YOURS: phrase("That round belongs to another player. `/deal` starts your own."),
    Reason.ROUND_GONE: phrase("That round is not stored. `/history` lists yours, and `/deal` starts a new one."),
    Reason.ROUND_NOT_OVER: phrase("That round is still in play. Try again once it is over for every seat."),
    Reason.NOT_IN_ROUND: phrase("You had no seat in that round. `/history` lists yours."),
    Reason.NO_DECISIONS: phrase("You had no decision to make in that round, so there is nothing to review."),
    Reason.DECISION_PASSED: phrase("That decision has already been made. Review explains it once the round is over."),
    Reason.HINTS_OFF: phrase("Hints are turned off in this server. You can still Review the round afterwards."),
    Reason.NO_DAILY_HINTS: phrase("That hand is your open question in the daily, which has no hints. Answer it first."),
    Reason.SOLO_ROUND_OPEN: phrase("You have a round in play. Finish it first: `/deal` shows it again."),
    Reason.STAKE_AT_TABLE: phrase(
        "Your chips are on the table in {channel}. Finish that round first, or press Leave before the deal. "
        "`/table` in that channel shows it again."
    ),
    Reason.ANSWERED_ALREADY: phrase(
        "That confirmation is used up, so nothing changed. Run the command again if you need to."
    ),
    Reason.NOT_YOUR_TURN: phrase("It is {player}'s turn."),
    Reason.WAITING_FOR_INSURANCE: phrase(
        "You have answered. The table is waiting for other players to answer on insurance."
    ),
    Reason.WATCHING: phrase("You have no seat in this round. You can bet when it ends."),
    Reason.WATCHING_A_TURN: phrase(
        "You have no seat in this round, and it is {player}'s turn. You can bet when it ends."
    ),
    Reason.TOO_POOR_TO_INSURE: phrase("Insurance costs half your bet, and you do not have that many chips left."),
    Reason.BETTING_CLOSED: phrase("Betting for that round had already closed, so your press changed nothing."),
    Reason.TABLE_FULL: phrase("The table is full, so no bet was taken. A seat will be held for you next round."),
    Reason.SEATS_ARE_HELD: phrase(
        "Every seat is held for a few seconds more, so no bet was taken. Try again then. If the table fills, a "
        "seat will be held for you next round."
    ),
    Reason.SITTING_OUT: phrase(
        "You timed out two rounds running, so you sit out this one. If nobody bets, try in a minute."
    ),
    Reason.REMOVED_FROM_TABLE: phrase("You were removed from this table, until it closes. `/deal` still works."),
    Reason.TABLE_CLOSED: phrase("That table has closed. `/table` opens a new one."),
    Reason.TABLE_CLOSING: phrase(
        "This table is closing after this round, so nothing changed. `/table` then opens a new one."
    ),
    Reason.NOT_IN_CONTROL: phrase(
        "Only the table's opener, and members with Manage Server or Manage Messages, can change it. `/table` with "
        "no options brings it to the bottom."
    ),
    Reason.CANNOT_REMOVE_MANAGER: phrase("That member is a manager, so only another manager can remove them."),
    Reason.CANNOT_REMOVE_ONESELF: phrase("You cannot remove yourself. Press Leave, or close the table."),
    Reason.REMOVED_BY_A_MANAGER: phrase("A manager removed that player, so only a manager can let them back."),
    Reason.IS_A_BOT: phrase("That is a bot, and bots do not play, so nothing changed."),
    Reason.ONLY_MANAGERS_OPEN: phrase(
        "In this server, only members with Manage Server or Manage Messages can open one."
    ),
    Reason.RULES_ARE_BOUND: phrase(
        "This server's own rules bind all play here, so nothing changed. Choose no other rules or soft 17, and it "
        "uses those. `/rules` shows what they are."
    ),
    Reason.DEAL_IS_BOUND: phrase(
        "This server's own rules bind all play here, so no bet was taken. `/deal` with no table plays by them."
    ),
    Reason.MINIMUM_IS_BOUND: phrase(
        "This server's limits are binding, so nothing changed. Neither can be under {amount}."
    ),
    Reason.MAXIMUM_IS_BOUND: phrase(
        "This server's limits are binding, so nothing changed. Neither can be over {amount}."
    ),
    Reason.DEFAULT_NEEDS_MANAGE_SERVER: phrase(
        "The saved table is this server's default, so only members with the Manage Server permission can change it."
    ),
    Reason.RULES_NEED_A_MANAGER: phrase(
        "Only members with Manage Server or Manage Messages can save the server's table."
    ),
    Reason.NO_OWN_RULES: phrase("You have not saved a table of your own. Use `/rules`, then Customise."),
    Reason.NO_SERVER_RULES: phrase(
        "No table has been saved for a server here. A manager can use `/rules`, then Customise."
    ),
    Reason.BET_PLACED_ALREADY: phrase("Your bet is already placed. To change it, press Leave and bet again."),
    Reason.NO_CHIPS_CHOSEN: phrase("Tap some chips first, then press Place Bet."),
    Reason.NO_EARLIER_BET: phrase(
        "You have no earlier bet at this table for Same bet to repeat. Use chips and Place Bet."
    ),
    Reason.NOT_SEATED: phrase("You have no bet on this table."),
    Reason.NOT_THE_OPENER: phrase(
        "Only the table's opener or a manager can deal early. Cards come when the countdown ends."
    ),
    Reason.NO_BETS: phrase("Nobody has placed a bet yet."),
    Reason.TOURNAMENT_OVER: phrase(
        "That tournament has ended, so nothing changed. `/tournament` leads to the latest result."
    ),
    Reason.TOURNAMENT_CANCELLED: phrase("That tournament was cancelled. `/tournament` lists those that are running."),
    Reason.TOURNAMENT_NOT_OVER: phrase("That tournament has no result yet."),
    Reason.TOURNAMENT_TRIED: phrase("You had your try at this tournament before you deleted your data."),
    Reason.TOURNAMENT_ELSEWHERE: phrase(
        "That tournament is open only in its own channel. `/tournament` lists those of this one."
    ),
    Reason.TOURNAMENT_VOID: phrase("A manager made that tournament's result void."),
    Reason.VOID_NEEDS_A_MANAGER: phrase(
        "That tournament has ended. Only members with Manage Server or Manage Messages can void its result."
    ),
    Reason.NOT_ENTERED: phrase("You have no entry in that tournament. `/tournament` lists those that are running."),
    Reason.NO_TOURNAMENT_HINTS: phrase("A tournament has no hints. You can still Review the hand afterwards."),
    Reason.TOO_MANY_TOURNAMENTS: phrase(
        "This server is at its limit of three tournaments. `/tournament` lists each in its own channel."
    ),
    Reason.TOO_MANY_WEEKLY: phrase(
        "This server is at its limit of three weekly tournaments. `/tournament` lists each in its own channel."
    ),
    Reason.ONE_TOURNAMENT_EACH: phrase(
        "A tournament that you opened is still running. You can open another once it ends."
    ),
    Reason.NOT_THE_ORGANISER: phrase(
        "Only the tournament's opener, and members with Manage Server or Manage Messages, can manage it."
    ),
    Reason.OTHERS_HAVE_ENTERED: phrase("Someone else has entered, so only a manager can cancel this tournament."),
    Reason.OPENER_STILL_PLAYING: phrase(
        "Play your own hands first. Until then, only a manager can end this tournament."
    ),
    Reason.ENTRANTS_STILL_PLAYING: phrase("Until every entrant is done, only a manager can end this tournament early."),
    Reason.WEEKLY_NEEDS_A_MANAGER: phrase(
        "Only members with Manage Server or Manage Messages can change what repeats weekly."
    ),
    Reason.BAD_PHRASE: phrase("A phrase is one line of up to {max_phrase} characters. Yours was not changed."),
    Reason.UNREADABLE_LIMIT: phrase(
        "Bet limits are whole chips from {lowest} to {highest}, such as `50` or `1,000`. Nothing changed."
    ),
    Reason.LIMIT_LEFT_OUT: phrase(
        "That does not fit with the limit that you left out, which is {amount} here. Give both `min_bet` and `max_bet`."
    ),
    Reason.NOTHING_STORED: phrase("Nothing is stored about you."),
    Reason.DELETED_SINCE: phrase(
        "That button is from before you deleted your data. Use the command again to start anew."
    ),
    Reason.NOT_BROKE: phrase(
        "A refill is for a balance under {amount} chips, so nothing changed. `/deal` starts a round."
    ),
    Reason.REFILLED_ALREADY: phrase(
        "That refill is used. `/balance` shows your chips, and offers another if you need one."
    ),
    Reason.DAILY_TRIED: phrase(
        "You had your try at this daily before you deleted your data. A new one comes at midnight UTC."
    ),
    Reason.SHARED_ALREADY: phrase("You have shared that result already. To post it elsewhere, copy its symbols."),
    Reason.STATS_SHARED_ALREADY: phrase("You have shared this card already. `/stats` offers a new one."),
    Reason.NOTHING_TO_SHARE: phrase("You have no finished rounds to share. `/deal` starts one."),
    Reason.RANKINGS_NEED_A_MANAGER: phrase(
        "Only members with Manage Server or Manage Messages can change who is ranked."
    ),
    Reason.DAILY_UNFINISHED: phrase("Finish the day's ten decisions first: `/daily` carries on where you stopped."),
    Reason.NEEDS_A_SERVER: phrase("That works only in a server. `/deal` works anywhere."),
    Reason.BOT_NOT_IN_SERVER: phrase(
        "That runs on timers, and I can only keep its message up to date in a server that I have joined. Someone "
        "with Manage Server can add me with this link. `/deal` works here as it is."
    ),
    Reason.BOT_NOT_IN_THREAD: phrase(
        "That runs on timers, and I cannot keep its message up to date in a private thread that I have not joined. "
        "Mention {player} here, then try again."
    ),
    Reason.BOT_LACKS_ACCESS: phrase(
        "That runs on timers, and I cannot keep its message up to date in this channel. Ask a moderator to give me "
        "the View Channel and Send Messages permissions here, or try another channel. `/deal` works here as it is."
    ),
    Reason.BOT_LACKS_THREAD_ACCESS: phrase(
        "That runs on timers, and I cannot keep its message up to date in this thread. Ask a moderator to give me "
        "the View Channel and Send Messages in Threads permissions in its channel, or try another channel."
    ),
    Reason.BOT_CANNOT_CONNECT: phrase(
        "That runs on timers, and I cannot keep its message up to date in this voice channel's chat. Ask a moderator "
        "to give me the Connect permission here, or try a text channel."
    ),
    Reason.THREAD_IS_LOCKED: phrase(
        "That runs on timers, and I cannot keep its message up to date in a locked thread. Ask a moderator to unlock "
        "it, or try another channel."
    ),
    Reason.NEEDS_MANAGE_SERVER: phrase("Only members with the Manage Server permission can change the settings."),
    Reason.TOO_FAST: phrase(
        "Easy does it. The limit is {about} commands and presses in {seconds} seconds. Nothing changed, so please "
        "try again in a moment."
    ),
    Reason.TOO_LATE: phrase("That reached me too late, so no bet was taken. Please try again."),
    Reason.UNKNOWN_CONTROL: phrase(
        "I don't know that button or command, so nothing changed. `/deal` shows your round."
    ),
}

_OBSTACLES = {
    Obstacle.ROUND_OVER: phrase("That round is over."),
    Obstacle.NOT_AT_THIS_TABLE: phrase("This table does not offer that move. `/rules` lists what it has."),
    Obstacle.NOT_YOUR_TURN: phrase("It is not your turn."),
    Obstacle.INSURANCE_FIRST: phrase("Answer the insurance question first."),
    Obstacle.INSURANCE_NOT_ASKED: phrase("Insurance is not on offer now."),
    Obstacle.NOT_TWO_CARDS: phrase("That move is open only to a hand of two cards."),
    Obstacle.NOT_A_PAIR: phrase("Only two cards of equal value can be split."),
    Obstacle.TOO_MANY_HANDS: phrase("You already have as many hands as this table allows."),
    Obstacle.ALREADY_SPLIT: phrase("A split hand cannot be surrendered."),
    Obstacle.TOTAL_CANNOT_DOUBLE: phrase(
        "This table does not allow a double on that total. `/rules` says which it does."
    ),
    Obstacle.NO_DOUBLE_AFTER_SPLIT: phrase("This table does not allow a double after a split."),
    Obstacle.ONE_CARD_ON_SPLIT_ACES: phrase("Split aces get one card each at this table. Split again, or stand."),
    Obstacle.ACES_SPLIT_ONCE: phrase("Aces can be split only once at this table."),
    Obstacle.NO_SURRENDER_AGAINST_AN_ACE: phrase("With no hole card, you cannot surrender against an ace."),
    Obstacle.TOO_FEW_CHIPS: phrase("That move takes a second bet, and you don't have the chips for it."),
}


def wording(say: Language, refusal: Refusal) -> str:
    about = refusal.about or 0
    return say(
        _REASONS[refusal.reason],
        about=about,
        player=mention(about),
        channel=f"<#{about}>",
        amount=say.chips(about),
        lowest=say.chips(LOWEST_LIMIT),
        highest=say.chips(HIGHEST_LIMIT),
        max_phrase=MAX_PHRASE,
        seconds=WINDOW_SECONDS,
    )


def explain(say: Language, error: BaseException, *, at_table: bool = False) -> Screen | None:
    """None if the error is a fault and not a refusal."""
    match error:
        case Refusal(link=link):
            return notice(wording(say, error), link_button(say.label("Add to server"), link) if link else None)
        case BeingErased():
            return notice(say("I am still deleting your data, so nothing changed. Please try again in a minute."))
        case IllegalMove(obstacle=obstacle):
            return notice(say(_OBSTACLES[obstacle]))
        case CannotPay():
            return _cannot_pay(say, error)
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


def _cannot_pay(say: Language, error: CannotPay) -> Screen:
    min_bet, balance = error.rules.min_bet, error.balance
    short = say(
        "You have {balance}, and the minimum bet here is {min_bet}.",
        balance=say.chips(balance),
        min_bet=say.chips(min_bet),
    )
    if min_bet <= STARTING_BALANCE:
        if error.refill_due:
            return notice(sentences(short, refill_offer(say)), refill_button(say))
        return notice(
            sentences(
                short,
                say(
                    "`/reset chips` starts you afresh with {starting_balance}.",
                    starting_balance=say.chips(STARTING_BALANCE),
                ),
            ),
            reset_button(say),
        )
    lowest = say.chips(AFTER_HOURS.min_bet)
    elsewhere = (
        say("`/deal` in a direct message to me takes bets from {lowest}, with the same chips.", lowest=lowest)
        if error.binding
        else say("`/deal` at the after-hours table takes bets from {lowest}.", lowest=lowest)
    )
    if error.refill_due:
        return notice(sentences(short, say("That is more than a refill gives."), elsewhere), refill_button(say))
    more = say("That is more than `/reset chips` gives.")
    return notice(sentences(short, more, elsewhere), reset_button(say) if reset_would_help(balance, min_bet) else None)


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
    return notice(
        say(
            "Something went wrong on my side. No chips or hands are lost: `/deal` shows where you stand. If it happens "
            "again, give the bot's host this reference: {reference}.",
            reference=reference,
        )
    )
