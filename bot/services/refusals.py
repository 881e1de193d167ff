"""Why a service said no. Raising one rolls its transaction back, so a refusal costs nothing."""

from enum import Enum, auto


class Reason(Enum):
    NOT_YOURS = auto()
    ROUND_GONE = auto()
    ROUND_NOT_OVER = auto()
    NOT_IN_ROUND = auto()
    NO_DECISIONS = auto()
    DECISION_PASSED = auto()
    HINTS_OFF = auto()
    SOLO_ROUND_OPEN = auto()
    STAKE_AT_TABLE = auto()  # `about` is the channel
    ANSWERED_ALREADY = auto()
    NOT_YOUR_TURN = auto()  # `about` is the player in turn
    WAITING_FOR_INSURANCE = auto()
    BET_PLACED_ALREADY = auto()
    NO_CHIPS_CHOSEN = auto()
    NO_EARLIER_BET = auto()
    NOT_SEATED = auto()
    NOT_THE_OPENER = auto()
    NO_BETS = auto()
    BAD_PHRASE = auto()
    UNREADABLE_LIMIT = auto()
    LIMIT_LEFT_OUT = auto()  # `about` is the server's own
    NOTHING_STORED = auto()
    DAILY_UNFINISHED = auto()
    NEEDS_A_SERVER = auto()
    BOT_NOT_IN_SERVER = auto()
    BOT_LACKS_ACCESS = auto()
    NEEDS_MANAGE_SERVER = auto()
    TOO_FAST = auto()  # `about` is the limit
    UNKNOWN_CONTROL = auto()


class Refusal(Exception):
    def __init__(self, reason: Reason, about: int | None = None) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.about = about
