-- Written for SQLite. db/postgres.py translates the three spellings that differ.
-- Amounts are tenths of a chip. Times are Unix seconds. Discord IDs are stored as signed 64-bit integers.

CREATE TABLE players (
    id            BIGINT PRIMARY KEY,
    balance       BIGINT NOT NULL CHECK (balance >= 0),
    era           BIGINT NOT NULL,            -- random, and new at each fresh start, so a confirmation works once
    next_seed     BLOB   NOT NULL,
    phrase        TEXT   NOT NULL DEFAULT '',
    last_bet      BIGINT NOT NULL DEFAULT 0,
    open_round    BIGINT,                     -- these two columns are the player's one open stake
    open_table    BIGINT,
    last_solo     BIGINT,
    history_after BIGINT NOT NULL DEFAULT 0,  -- the last round before the latest fresh start
    rounds        BIGINT NOT NULL DEFAULT 0,
    wins          BIGINT NOT NULL DEFAULT 0,
    pushes        BIGINT NOT NULL DEFAULT 0,
    blackjacks    BIGINT NOT NULL DEFAULT 0,
    net           BIGINT NOT NULL DEFAULT 0,
    peak          BIGINT NOT NULL,
    streak        BIGINT NOT NULL DEFAULT 0,  -- negative while losing
    best_streak   BIGINT NOT NULL DEFAULT 0,
    worst_streak  BIGINT NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE TABLE ledger (
    player_id BIGINT NOT NULL,
    ref       BIGINT NOT NULL,  -- an era, a round or a table, by kind
    kind      TEXT   NOT NULL,
    step      BIGINT NOT NULL,
    amount    BIGINT NOT NULL,
    PRIMARY KEY (player_id, ref, kind, step)
) WITHOUT ROWID;

-- Deal again and Place Bet buttons that have dealt their round.
CREATE TABLE tickets (
    player_id BIGINT NOT NULL,
    ticket    BIGINT NOT NULL,
    PRIMARY KEY (player_id, ticket)
) WITHOUT ROWID;

CREATE TABLE rounds (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    format   BIGINT NOT NULL,
    rules    TEXT   NOT NULL,
    seed     BLOB   NOT NULL,
    phrase   TEXT   NOT NULL,
    guild_id BIGINT,
    table_id BIGINT,
    hints    BIGINT NOT NULL,
    private  BIGINT NOT NULL,
    dealt_at BIGINT NOT NULL,
    step     BIGINT NOT NULL DEFAULT 0,
    dealer   TEXT  -- the final cards, once the round is over
);

CREATE TABLE seats (
    round_id   BIGINT NOT NULL,
    seat       BIGINT NOT NULL,
    player_id  BIGINT,  -- null once that player's data is deleted
    bet        BIGINT NOT NULL,
    balance    BIGINT NOT NULL,
    moves      TEXT   NOT NULL DEFAULT '',
    hint_shown BIGINT NOT NULL DEFAULT 0,  -- for the decision now open
    outcome    TEXT,
    net        BIGINT,
    expected   DOUBLE PRECISION,  -- null until graded
    PRIMARY KEY (round_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id, round_id);
CREATE INDEX seats_to_grade ON seats (player_id, round_id) WHERE net IS NOT NULL AND expected IS NULL;

CREATE TABLE shared_tables (
    id           BIGINT PRIMARY KEY,
    guild_id     BIGINT NOT NULL,
    channel_id   BIGINT NOT NULL UNIQUE,
    message_id   BIGINT,
    opener_id    BIGINT,
    rules        TEXT   NOT NULL,
    seats        BIGINT NOT NULL,
    turn_seconds BIGINT NOT NULL,
    next_seed    BLOB   NOT NULL,
    deadline     DOUBLE PRECISION NOT NULL,
    round_id     BIGINT,           -- in play, or else the last one
    playing      BIGINT NOT NULL,
    cycle        BIGINT NOT NULL,  -- counts deals, so that a late bet cannot land in the next round
    version      BIGINT NOT NULL   -- counts changes, and keys the ledger entries of held bets
) WITHOUT ROWID;
CREATE INDEX shared_tables_by_deadline ON shared_tables (deadline);

CREATE TABLE table_bets (
    table_id  BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    amount    BIGINT NOT NULL,
    placed    BIGINT NOT NULL,  -- orders the seats, and is 0 while the player is still choosing
    last_bet  BIGINT NOT NULL,
    PRIMARY KEY (table_id, player_id)
) WITHOUT ROWID;

CREATE TABLE servers (
    guild_id     BIGINT PRIMARY KEY,
    table_name   TEXT   NOT NULL,
    hit_soft_17  BIGINT,  -- null leaves it to each table
    min_bet      BIGINT NOT NULL,
    max_bet      BIGINT NOT NULL,
    turn_seconds BIGINT NOT NULL,
    private      BIGINT NOT NULL,
    hints        BIGINT NOT NULL
) WITHOUT ROWID;

CREATE TABLE standings (
    player_id BIGINT NOT NULL,
    guild_id  BIGINT NOT NULL,
    net       BIGINT NOT NULL,
    skill     DOUBLE PRECISION,
    PRIMARY KEY (player_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX standings_by_net ON standings (guild_id, net DESC, player_id);
CREATE INDEX standings_by_skill ON standings (guild_id, skill, player_id) WHERE skill IS NOT NULL;

CREATE TABLE report_cards (
    player_id    BIGINT PRIMARY KEY,
    losses       BLOB   NOT NULL,  -- the latest unhinted decisions, as little-endian 32-bit floats
    best         BIGINT NOT NULL,
    inaccuracies BIGINT NOT NULL,
    mistakes     BIGINT NOT NULL,
    blunders     BIGINT NOT NULL,
    cost         DOUBLE PRECISION NOT NULL,
    expected     DOUBLE PRECISION NOT NULL
);

CREATE TABLE habits (
    player_id BIGINT NOT NULL,
    kind      TEXT   NOT NULL,
    value     BIGINT NOT NULL,
    upcard    BIGINT NOT NULL,
    move      TEXT   NOT NULL,
    times     BIGINT NOT NULL,
    cost      DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player_id, kind, value, upcard, move)
) WITHOUT ROWID;

CREATE TABLE trainees (
    player_id BIGINT PRIMARY KEY,
    answered  BIGINT NOT NULL,
    asked     BIGINT NOT NULL,  -- counts questions, so that each takes one answer
    puzzle    TEXT
) WITHOUT ROWID;

CREATE TABLE drills (
    player_id BIGINT NOT NULL,
    puzzle    TEXT   NOT NULL,
    kind      TEXT   NOT NULL,
    passes    BIGINT NOT NULL,
    due       BIGINT NOT NULL,  -- in answers given
    PRIMARY KEY (player_id, puzzle)
) WITHOUT ROWID;

CREATE TABLE dailies (
    day     BIGINT PRIMARY KEY,  -- days since 1970, UTC
    puzzles TEXT   NOT NULL
);

CREATE TABLE daily_runs (
    player_id BIGINT NOT NULL,
    day       BIGINT NOT NULL,
    losses    TEXT   NOT NULL,
    streak    BIGINT NOT NULL,  -- 0 until the run is finished
    PRIMARY KEY (player_id, day)
) WITHOUT ROWID;

CREATE TABLE daily_standings (
    player_id BIGINT NOT NULL,
    day       BIGINT NOT NULL,
    guild_id  BIGINT NOT NULL,
    score     BIGINT NOT NULL,
    loss      DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player_id, day, guild_id)
) WITHOUT ROWID;
CREATE INDEX daily_standings_by_score ON daily_standings (guild_id, day, score DESC, loss, player_id);
