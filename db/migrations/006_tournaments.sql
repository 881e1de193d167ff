CREATE TABLE tournaments (
    id         BIGINT PRIMARY KEY,
    guild_id   BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT,           -- null until it is posted, and 0 if it cannot be
    opener_id  BIGINT,
    origin     BIGINT NOT NULL,  -- the command, form or tournament that it came from, so that a button opens one
    rules      TEXT   NOT NULL,
    hands      BIGINT NOT NULL,
    seconds    BIGINT NOT NULL,
    weekly     BIGINT NOT NULL,
    stage      TEXT   NOT NULL,
    ending     TEXT   NOT NULL,
    starts_at  DOUBLE PRECISION NOT NULL,  -- as planned, so that a weekly one keeps its hour
    ends_at    DOUBLE PRECISION NOT NULL,
    alive_at   DOUBLE PRECISION NOT NULL,  -- when it was last known that players could play
    deadline   DOUBLE PRECISION            -- when the timer next looks at it. Null once it is over
) WITHOUT ROWID;
CREATE INDEX tournaments_by_deadline ON tournaments (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX tournaments_by_server ON tournaments (guild_id, stage, ends_at);
CREATE INDEX tournaments_by_opener ON tournaments (opener_id) WHERE opener_id IS NOT NULL;

CREATE TABLE stacks (
    tournament_id BIGINT NOT NULL,
    player_id     BIGINT NOT NULL,
    balance       BIGINT NOT NULL CHECK (balance >= 0),
    played        BIGINT NOT NULL DEFAULT 0,  -- finished hands
    shown         BIGINT NOT NULL,            -- these two are all that others may see
    shown_played  BIGINT NOT NULL DEFAULT 0,
    last_bet      BIGINT NOT NULL DEFAULT 0,
    open_round    BIGINT,
    last_round    BIGINT,
    decisions     BIGINT NOT NULL DEFAULT 0,  -- these two are of the early hands, once graded
    loss          DOUBLE PRECISION NOT NULL DEFAULT 0,
    settled       BIGINT NOT NULL DEFAULT 0,
    most_chips    BIGINT NOT NULL DEFAULT 0,  -- the titles that it won
    best_play     BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, player_id)
) WITHOUT ROWID;
CREATE INDEX stacks_by_place ON stacks (tournament_id, shown DESC, player_id);
CREATE INDEX stacks_by_player ON stacks (player_id);

-- Which stack the chips are from. Null is the wallet.
ALTER TABLE ledger ADD COLUMN tournament_id BIGINT;
ALTER TABLE seats  ADD COLUMN tournament_id BIGINT;
ALTER TABLE seats  ADD COLUMN early         BIGINT NOT NULL DEFAULT 0;  -- before the final quarter of the hands
CREATE INDEX seats_by_tournament ON seats (tournament_id, player_id, round_id) WHERE tournament_id IS NOT NULL;
