-- Where a player stands in /count.
CREATE TABLE counters (
    player_id BIGINT PRIMARY KEY,
    step      BIGINT NOT NULL,
    turn      BIGINT NOT NULL,  -- drawn anew at each change, so that a button works once
    rules     TEXT   NOT NULL
) WITHOUT ROWID;

CREATE TABLE count_steps (
    player_id BIGINT NOT NULL,
    step      BIGINT NOT NULL,
    answered  BIGINT NOT NULL,
    correct   BIGINT NOT NULL,
    latest    TEXT   NOT NULL,  -- a 1 or a 0 for each of the latest answers
    exercise  TEXT   NOT NULL,  -- JSON, with no card that the player has not seen
    seed      BLOB   NOT NULL,  -- of the shoe, and empty in the other steps
    PRIMARY KEY (player_id, step)
) WITHOUT ROWID;
