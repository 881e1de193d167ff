"""Going broke: back to the starting chips, with statistics and history kept."""

from blackjack.bets import BadBet, BetProblem
from blackjack.chips import CHIP, STARTING_BALANCE
from blackjack.rules import Rules
from db.servers import Server

BROKE_UNDER = 10 * CHIP


def threshold(server: Server) -> int:
    """Never a table's minimum, which any player can set as high as they like."""
    return min(max(BROKE_UNDER, server.min_bet), STARTING_BALANCE)


def is_due(balance: int, server: Server) -> bool:
    """For a player with no stake open."""
    return balance < threshold(server)


def require_minimum(rules: Rules, balance: int, server: Server) -> None:
    """Refuse a balance under the minimum bet, with what it takes to say what would work."""
    if balance < rules.min_bet:
        raise CannotPay(rules, balance, refill_due=is_due(balance, server), binding=server.binding)


class CannotPay(BadBet):
    """A balance is under the minimum bet."""

    def __init__(self, rules: Rules, balance: int, *, refill_due: bool, binding: bool) -> None:
        super().__init__(BetProblem.CANNOT_PAY_MINIMUM, rules, balance)
        self.refill_due, self.binding = refill_due, binding
