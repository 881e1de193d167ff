ALTER TABLE servers ADD COLUMN saved_rules   TEXT   NOT NULL DEFAULT '';  -- a spelling
ALTER TABLE servers ADD COLUMN managers_open BIGINT NOT NULL DEFAULT 0;   -- only they may open tables
ALTER TABLE servers ADD COLUMN binding       BIGINT NOT NULL DEFAULT 0;

CREATE TABLE saved_rules (
    player_id BIGINT PRIMARY KEY,
    rules     TEXT   NOT NULL  -- a spelling
) WITHOUT ROWID;

ALTER TABLE rounds ADD COLUMN choice TEXT   NOT NULL DEFAULT '';  -- the table that a solo player asked for
ALTER TABLE rounds ADD COLUMN ranked BIGINT NOT NULL DEFAULT 1;
ALTER TABLE rounds ADD COLUMN lesson BIGINT NOT NULL DEFAULT 0;   -- it is somebody's first

ALTER TABLE shared_tables ADD COLUMN closing      BIGINT NOT NULL DEFAULT 0;  -- the row goes once that is on screen
ALTER TABLE shared_tables ADD COLUMN news         TEXT   NOT NULL DEFAULT '';
ALTER TABLE shared_tables ADD COLUMN reprieved    BIGINT NOT NULL DEFAULT 0;  -- its closing was put off
ALTER TABLE shared_tables ADD COLUMN behind       BIGINT NOT NULL DEFAULT 0;  -- its message may lack the last change
ALTER TABLE shared_tables ADD COLUMN opened_at    DOUBLE PRECISION NOT NULL DEFAULT 0;  -- for the next round's bets
ALTER TABLE shared_tables ADD COLUMN first_bet_at DOUBLE PRECISION;
UPDATE shared_tables SET first_bet_at = deadline - 20 WHERE id IN (SELECT table_id FROM table_bets WHERE placed > 0);
CREATE INDEX shared_tables_by_server ON shared_tables (guild_id);

ALTER TABLE table_bets ADD COLUMN since       BIGINT NOT NULL DEFAULT 0;  -- `placed`, when their run of rounds began
ALTER TABLE table_bets ADD COLUMN timeouts    BIGINT NOT NULL DEFAULT 0;  -- rounds running
ALTER TABLE table_bets ADD COLUMN sits_out    BIGINT NOT NULL DEFAULT 0;  -- these two name a cycle
ALTER TABLE table_bets ADD COLUMN promised    BIGINT NOT NULL DEFAULT 0;  -- a seat, as they were turned away
