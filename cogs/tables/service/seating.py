"""Who may sit at a shared table's next round, and how long it waits for them."""

from operator import attrgetter

from db.tables import Bet, Table, TablePhase

BETTING_SECONDS = 20
BRISK_SECONDS = 5
HELD_SECONDS = 10
SIT_OUT_SECONDS = 60  # where nobody else bets, there is no next round to wait for
TIMEOUTS_ALLOWED = 2


def placed(bets: list[Bet]) -> list[Bet]:
    return [bet for bet in bets if bet.placed]


def choosing(bets: list[Bet]) -> list[Bet]:
    return [bet for bet in bets if bet.amount and not bet.placed]


def is_promised(table: Table, bet: Bet) -> bool:
    return 0 < bet.promised == table.cycle


def sits_out(table: Table, bet: Bet, now: float) -> bool:
    lapsed = table.phase is TablePhase.IDLE and now >= table.opened_at + SIT_OUT_SECONDS
    return 0 < bet.sits_out == table.cycle and not lapsed


def _keepers(table: Table, bets: list[Bet]) -> list[Bet]:
    """Those who were turned away, then last round's players, of whom the longest seated give way first."""
    promised = [bet for bet in bets if is_promised(table, bet)]
    regulars = sorted([bet for bet in bets if bet.since], key=attrgetter("since"), reverse=True)
    return [*promised, *regulars][: table.seats]


def has_room_for(table: Table, bets: list[Bet], player_id: int, now: float) -> bool:
    if now >= table.opened_at + HELD_SECONDS:
        return True
    holders = {bet.player_id for bet in (*_keepers(table, bets), *placed(bets))}
    return player_id in holders or len(holders) < table.seats


def deal_time(table: Table, bets: list[Bet], first_bet_at: float) -> float:
    awaited = [bet for bet in bets if not bet.placed and (bet.since or bet.amount)]
    if awaited or not table.cycle:
        return first_bet_at + BETTING_SECONDS
    if any(is_promised(table, bet) and not bet.placed for bet in bets):
        return max(first_bet_at + BRISK_SECONDS, table.opened_at + HELD_SECONDS)
    return first_bet_at + BRISK_SECONDS


def after_deal(table: Table, bet: Bet, *, full: bool) -> Bet:
    """Whoever was still choosing chips when the last seat went was turned away too."""
    if bet.placed:
        return Bet(bet.player_id, last_bet=bet.amount, since=bet.since or bet.placed, timeouts=bet.timeouts)
    promised = table.cycle + 1 if (full and bet.amount) or bet.promised > table.cycle else 0
    return Bet(bet.player_id, last_bet=bet.last_bet, promised=promised)


def after_round(table: Table, bet: Bet, *, timed_out: bool) -> Bet:
    timeouts = bet.timeouts + 1 if timed_out else 0
    if timeouts < TIMEOUTS_ALLOWED:
        return bet._replace(timeouts=timeouts)
    return bet._replace(timeouts=0, since=0, sits_out=table.cycle)
