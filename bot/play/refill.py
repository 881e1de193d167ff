"""When a player counts as broke, and may refill to the starting chips."""

from blackjack.bets import BadBet, BetProblem
from blackjack.chips import CHIP, STARTING_BALANCE
from blackjack.rules import Rules
from db.servers import Server

BROKE_UNDER = 10 * CHIP
AT_A_TABLE = "shared"  # in place of a table's name, for a refill that is offered at a shared table


def threshold(server: Server) -> int:
    """Return the balance under which a player is broke. It ignores a table's minimum, which anyone can set high."""
    return min(max(BROKE_UNDER, server.min_bet), STARTING_BALANCE)


def is_due(balance: int, server: Server) -> bool:
    """Say whether a player with no stake open may refill."""
    return balance < threshold(server)


def require_minimum(rules: Rules, balance: int, server: Server, table: str) -> None:
    """Refuse a balance under the minimum bet. `table` is where the player asked to bet."""
    if balance < rules.min_bet:
        raise CannotPay(rules, balance, table, refill_due=is_due(balance, server), binding=server.binding)


class CannotPay(BadBet):
    """A balance is under the minimum bet. It carries what the screen needs to offer a way out."""

    def __init__(self, rules: Rules, balance: int, table: str, *, refill_due: bool, binding: bool) -> None:
        super().__init__(BetProblem.CANNOT_PAY_MINIMUM, rules, balance)
        self.table, self.refill_due, self.binding = table, refill_due, binding
