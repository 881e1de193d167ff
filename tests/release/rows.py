"""The stored rows by which two runs of the same presses are compared."""

# No column here depends on the clock or on a new random number. Recordings keep their results under these names, so
# a query may follow a renamed column, but further columns need a new name.
QUERIES = {
    "players": "SELECT id, balance, phrase, last_bet, open_round, open_table, rounds, wins, pushes, blackjacks, net "
    "FROM players",
    "rounds": "SELECT id, format, table_id, step, dealer FROM rounds",
    "seats": "SELECT round_id, seat, player_id, bet, balance, moves, outcome, net FROM seats",
    "ledger": "SELECT player_id, ref, kind, step, amount FROM ledger WHERE kind IN ('stake', 'return')",
    "shared_tables": "SELECT id, channel_id, opener_id, round_id, playing, cycle FROM shared_tables",
    "servers": "SELECT guild_id, table_name, hit_soft_17, min_bet, max_bet, turn_seconds, private, hints FROM servers",
    "trainees": "SELECT player_id, answered FROM trainees",
    "courses": "SELECT player_id, rules, answered, passed FROM courses",
    "course_cells": "SELECT player_id, kind, value, upcard, long_hand, move, misses FROM course_cells",
    "daily_runs": "SELECT player_id, streak FROM daily_runs",
    "daily_standings": "SELECT player_id, guild_id, score FROM daily_standings",
    "refills": "SELECT id, refills, refilled FROM players WHERE refills > 0",
    "standings": "SELECT player_id, guild_id, net, hidden FROM standings",
    "table_seats": "SELECT id, seats FROM shared_tables",
    # A later rule adds a digit to a spelling, after these twelve.
    "server_rules": "SELECT guild_id, SUBSTR(saved_rules, 1, 12), managers_open, binding, language FROM servers",
    "saved_rules": "SELECT player_id, SUBSTR(rules, 1, 12) FROM saved_rules",
    "tournaments": "SELECT channel_id, opener_id, hands, seconds, weekly, stage, ending FROM tournaments",
    "stacks": "SELECT tournament_id, player_id, balance, played, shown, open_round, settled FROM stacks",
    "titles": "SELECT player_id, guild_id, most_chips, best_play FROM titles",
    "count_steps": "SELECT player_id, step, answered, latest FROM count_steps",
    "ended_shoes": "SELECT player_id, exercise FROM count_steps WHERE step = 4 AND exercise LIKE '%true]'",
    "missed_indices": "SELECT player_id, puzzle FROM drills WHERE kind = 'deviation'",
    "marks": "SELECT kind FROM marks WHERE kind IN ('daily', 'hidden', 'removed', 'entered', 'opened')",
    "erasures": "SELECT player_id FROM erasures",
}
# What a recorded press stored then, and by design no longer does. The Train button of /help opens the course.
NO_LONGER_STORED = {"1.1.0": {"trainees": "(100000000000000043, 0)"}}
# Work that the bot finishes with no press.
BACKGROUND_WORK = (
    "SELECT player_id FROM erasures UNION ALL SELECT id FROM tournaments WHERE stage IN ('settling', 'announcing') "
    "UNION ALL SELECT id FROM shared_tables WHERE closing = 1 AND playing = 0"
)


def comparable(rows):
    return sorted(map(repr, rows))
