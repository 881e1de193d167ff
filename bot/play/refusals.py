"""Why a service said no. Raising one rolls its transaction back, so a refusal costs nothing."""

from enum import Enum, auto

from blackjack.bets import BadBet, BetProblem
from blackjack.rules import Rules


class Reason(Enum):
    NOT_YOURS = auto()
    ROUND_GONE = auto()
    ROUND_NOT_OVER = auto()
    NOT_IN_ROUND = auto()
    NO_DECISIONS = auto()
    DECISION_PASSED = auto()
    HINTS_OFF = auto()
    NO_DAILY_HINTS = auto()
    SOLO_ROUND_OPEN = auto()
    STAKE_AT_TABLE = auto()  # `about` is the channel
    ANSWERED_ALREADY = auto()
    NOT_YOUR_TURN = auto()  # `about` is the player in turn
    WAITING_FOR_INSURANCE = auto()
    WATCHING = auto()
    WATCHING_A_TURN = auto()  # `about` is the player in turn
    TOO_POOR_TO_INSURE = auto()
    BETTING_CLOSED = auto()
    TABLE_FULL = auto()
    SEATS_ARE_HELD = auto()
    SITTING_OUT = auto()
    REMOVED_FROM_TABLE = auto()
    TABLE_CLOSED = auto()
    TABLE_CLOSING = auto()
    NOT_IN_CONTROL = auto()
    CANNOT_REMOVE_MANAGER = auto()
    CANNOT_REMOVE_ONESELF = auto()
    REMOVED_BY_A_MANAGER = auto()
    IS_A_BOT = auto()
    ONLY_MANAGERS_OPEN = auto()
    RULES_ARE_BOUND = auto()
    DEAL_IS_BOUND = auto()
    MINIMUM_IS_BOUND = auto()  # `about` is the server's
    MAXIMUM_IS_BOUND = auto()  # `about` is the server's
    DEFAULT_NEEDS_MANAGE_SERVER = auto()
    RULES_NEED_A_MANAGER = auto()
    NO_OWN_RULES = auto()
    NO_SERVER_RULES = auto()
    BET_PLACED_ALREADY = auto()
    NO_CHIPS_CHOSEN = auto()
    NO_EARLIER_BET = auto()
    NOT_SEATED = auto()
    NOT_THE_OPENER = auto()
    NO_BETS = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_CANCELLED = auto()
    TOURNAMENT_NOT_OVER = auto()
    TOURNAMENT_TRIED = auto()
    TOURNAMENT_ELSEWHERE = auto()
    TOURNAMENT_VOID = auto()
    VOID_NEEDS_A_MANAGER = auto()
    NOT_ENTERED = auto()
    NO_TOURNAMENT_HINTS = auto()
    TOO_MANY_TOURNAMENTS = auto()
    TOO_MANY_WEEKLY = auto()
    ONE_TOURNAMENT_EACH = auto()
    NOT_THE_ORGANISER = auto()
    OTHERS_HAVE_ENTERED = auto()
    OPENER_STILL_PLAYING = auto()
    ENTRANTS_STILL_PLAYING = auto()
    WEEKLY_NEEDS_A_MANAGER = auto()
    BAD_PHRASE = auto()
    UNREADABLE_LIMIT = auto()
    LIMIT_LEFT_OUT = auto()  # `about` is the server's own
    NOTHING_STORED = auto()
    DELETED_SINCE = auto()
    NOT_BROKE = auto()  # `about` is the balance to be under
    REFILLED_ALREADY = auto()
    DAILY_UNFINISHED = auto()
    DAILY_TRIED = auto()
    SHARED_ALREADY = auto()
    STATS_SHARED_ALREADY = auto()
    NOTHING_TO_SHARE = auto()
    RANKINGS_NEED_A_MANAGER = auto()
    NEEDS_A_SERVER = auto()
    BOT_NOT_IN_SERVER = auto()  # `link` is the invite
    BOT_NOT_IN_THREAD = auto()  # `about` is the bot
    BOT_LACKS_ACCESS = auto()
    BOT_LACKS_THREAD_ACCESS = auto()
    BOT_CANNOT_CONNECT = auto()
    THREAD_IS_LOCKED = auto()
    NEEDS_MANAGE_SERVER = auto()
    TOO_FAST = auto()  # `about` is the limit
    TOO_LATE = auto()
    UNKNOWN_CONTROL = auto()


class Refusal(Exception):
    def __init__(self, reason: Reason, about: int | None = None, *, link: str | None = None) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.about = about
        self.link = link


class CannotPay(BadBet):
    """A balance is under the minimum bet."""

    def __init__(self, rules: Rules, balance: int, *, refill_due: bool, binding: bool) -> None:
        super().__init__(BetProblem.CANNOT_PAY_MINIMUM, rules, balance)
        self.refill_due, self.binding = refill_due, binding
