ALTER TABLE players ADD COLUMN badges_due BIGINT NOT NULL DEFAULT 0;  -- their history is still to be searched for badges
UPDATE players SET badges_due = 1;
CREATE INDEX players_with_badges_due ON players (id) WHERE badges_due = 1;

ALTER TABLE stacks ADD COLUMN badges BIGINT NOT NULL DEFAULT 0;  -- those that its titles were the first to earn
