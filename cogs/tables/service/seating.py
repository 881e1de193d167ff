"""Who may sit at a shared table's next round, and how long it waits for them."""

from operator import attrgetter

from db.tables import Bet, Table, TablePhase

BETTING_SECONDS = 20
QUICK_BETTING_SECONDS = 5  # when nobody else is expected to bet
RESERVED_SECONDS = 10  # for how long seats are reserved once betting opens
SIT_OUT_SECONDS = 60  # where nobody else bets, there is no next round to wait for
TIMEOUTS_ALLOWED = 2


def placed_bets(bets: list[Bet]) -> list[Bet]:
    return [bet for bet in bets if bet.is_placed]


def unplaced_bets(bets: list[Bet]) -> list[Bet]:
    return [bet for bet in bets if bet.amount and not bet.is_placed]


def seat_reserved_for_round(table: Table, bet: Bet) -> bool:
    return 0 < bet.reserved_round == table.next_round


def is_sitting_out(table: Table, bet: Bet, now: float) -> bool:
    lapsed = table.phase is TablePhase.IDLE and now >= table.opened_at + SIT_OUT_SECONDS
    return 0 < bet.sit_out_round == table.next_round and not lapsed


def has_room_for(table: Table, bets: list[Bet], player_id: int, now: float) -> bool:
    """Say whether a seat is free. At first they are reserved: for those turned away, then for the latest to join."""
    if now >= table.opened_at + RESERVED_SECONDS:
        return True
    turned_away = [bet for bet in bets if seat_reserved_for_round(table, bet)]
    last_players = sorted([bet for bet in bets if bet.seated_since], key=attrgetter("seated_since"), reverse=True)
    holders = {bet.player_id for bet in [*turned_away, *last_players][: table.seats] + placed_bets(bets)}
    return player_id in holders or len(holders) < table.seats


def deal_time(table: Table, bets: list[Bet], first_bet_at: float) -> float:
    """Return when to deal, which is sooner if everyone who is expected has bet."""
    awaited = [bet for bet in bets if not bet.is_placed and (bet.seated_since or bet.amount)]
    if awaited or not table.next_round:
        return first_bet_at + BETTING_SECONDS
    if any(seat_reserved_for_round(table, bet) and not bet.is_placed for bet in bets):
        return max(first_bet_at + QUICK_BETTING_SECONDS, table.opened_at + RESERVED_SECONDS)
    return first_bet_at + QUICK_BETTING_SECONDS


def after_deal(table: Table, bet: Bet, *, full: bool) -> Bet:
    """Return a player's row after a deal. Whoever was still choosing chips at a full table gets a reservation."""
    if bet.is_placed:
        since = bet.seated_since or bet.placed_version
        return Bet(bet.player_id, last_bet=bet.amount, seated_since=since, timeouts=bet.timeouts)
    reserved = (full and bet.amount) or bet.reserved_round > table.next_round
    return Bet(bet.player_id, last_bet=bet.last_bet, reserved_round=table.next_round + 1 if reserved else 0)


def after_round(table: Table, bet: Bet, *, timed_out: bool) -> Bet:
    """Return a player's row after a round. Timing out too often in a row makes them sit out the next."""
    timeouts = bet.timeouts + 1 if timed_out else 0
    if timeouts < TIMEOUTS_ALLOWED:
        return bet._replace(timeouts=timeouts)
    return bet._replace(timeouts=0, seated_since=0, sit_out_round=table.next_round)
