ALTER TABLE players ADD COLUMN refills  BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN refilled BIGINT NOT NULL DEFAULT 0;  -- the chips that they added
ALTER TABLE players ADD COLUMN name     TEXT   NOT NULL DEFAULT '';  -- their display name when they last played

-- A copy of a manager's mark, so that a ranking stays one index scan.
ALTER TABLE standings       ADD COLUMN hidden BIGINT NOT NULL DEFAULT 0;
ALTER TABLE daily_standings ADD COLUMN hidden BIGINT NOT NULL DEFAULT 0;
DROP INDEX standings_by_net;
DROP INDEX standings_by_skill;
CREATE INDEX standings_by_net ON standings (guild_id, hidden, net DESC, player_id);
CREATE INDEX standings_by_skill ON standings (guild_id, hidden, skill, player_id) WHERE skill IS NOT NULL;

ALTER TABLE daily_runs ADD COLUMN shared BIGINT NOT NULL DEFAULT 0;

-- Players whose wallet is deleted and whose rounds are still being swept away.
CREATE TABLE erasures (
    player_id BIGINT PRIMARY KEY
) WITHOUT ROWID;

CREATE TABLE mark_scopes (
    kind    TEXT   NOT NULL,
    ref     BIGINT NOT NULL,  -- a day, a server or a table, by kind
    secret  BLOB   NOT NULL,
    expires BIGINT,
    PRIMARY KEY (kind, ref)
) WITHOUT ROWID;
CREATE INDEX mark_scopes_by_expiry ON mark_scopes (expires) WHERE expires IS NOT NULL;

CREATE TABLE marks (
    kind   TEXT   NOT NULL,
    ref    BIGINT NOT NULL,
    digest BLOB   NOT NULL,  -- of a player's ID, under the scope's secret
    PRIMARY KEY (kind, ref, digest)
) WITHOUT ROWID;
