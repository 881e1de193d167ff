ALTER TABLE players ADD COLUMN look   TEXT   NOT NULL DEFAULT '';  -- empty for the default
ALTER TABLE players ADD COLUMN badges BIGINT NOT NULL DEFAULT 0;   -- a bit for each

ALTER TABLE seats ADD COLUMN badges BIGINT NOT NULL DEFAULT 0;  -- those that this round was the first to earn
