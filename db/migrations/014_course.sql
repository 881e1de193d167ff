CREATE TABLE courses (
    player_id BIGINT PRIMARY KEY,
    rules     TEXT   NOT NULL,  -- their spelling
    answered  BIGINT NOT NULL,
    passed    BIGINT NOT NULL,  -- the final test, with no cell learnt anew since
    counted   TEXT   NOT NULL,  -- which of the player's rounds have counted so far
    sitting   TEXT
) WITHOUT ROWID;

CREATE TABLE course_cells (
    player_id   BIGINT NOT NULL,
    kind        TEXT   NOT NULL,
    value       BIGINT NOT NULL,
    upcard      BIGINT NOT NULL,
    long_hand   BIGINT NOT NULL,
    move        TEXT   NOT NULL,  -- the one that was learnt
    stability   DOUBLE PRECISION NOT NULL,
    difficulty  DOUBLE PRECISION NOT NULL,
    reviewed_at DOUBLE PRECISION NOT NULL,
    due_at      DOUBLE PRECISION NOT NULL,
    misses      BIGINT NOT NULL,
    loss        DOUBLE PRECISION NOT NULL,  -- of the latest answer, as a share of the bet
    PRIMARY KEY (player_id, kind, value, upcard, long_hand)
) WITHOUT ROWID;
