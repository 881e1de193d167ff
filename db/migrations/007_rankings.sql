CREATE TABLE titles (
    player_id  BIGINT NOT NULL,
    guild_id   BIGINT NOT NULL,
    most_chips BIGINT NOT NULL,
    best_play  BIGINT NOT NULL,
    hidden     BIGINT NOT NULL,
    PRIMARY KEY (player_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX titles_by_count ON titles (guild_id, hidden, (most_chips + best_play) DESC, player_id);

-- Only the latest week in which the player had a ranked round here, so that old weeks take no room.
ALTER TABLE standings ADD COLUMN week     BIGINT NOT NULL DEFAULT 0;  -- from Monday 29 December 1969, UTC
ALTER TABLE standings ADD COLUMN bets_won BIGINT NOT NULL DEFAULT 0;  -- in tenths of a bet
UPDATE standings SET week = latest.week, bets_won = latest.bets_won FROM (
    SELECT player_id, guild_id, week, SUM(won) AS bets_won,
        ROW_NUMBER() OVER (PARTITION BY player_id, guild_id ORDER BY week DESC) AS age
    FROM (
        SELECT s.player_id, r.guild_id, (r.dealt_at + 259200) / 604800 AS week, s.net * 10 / s.bet AS won
        FROM seats s JOIN rounds r ON r.id = s.round_id
        WHERE r.ranked = 1 AND r.guild_id IS NOT NULL AND s.net IS NOT NULL
    ) played GROUP BY player_id, guild_id, week
) latest WHERE latest.age = 1 AND latest.player_id = standings.player_id AND latest.guild_id = standings.guild_id;
CREATE INDEX standings_by_week ON standings (guild_id, week, hidden, bets_won DESC, player_id);
