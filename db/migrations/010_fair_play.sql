-- A mark can lapse before the rest of its scope.
ALTER TABLE marks ADD COLUMN expires BIGINT;
CREATE INDEX marks_by_expiry ON marks (expires) WHERE expires IS NOT NULL;

ALTER TABLE players ADD COLUMN unranked_until BIGINT NOT NULL DEFAULT 0;  -- as they had deleted their data

ALTER TABLE seats ADD COLUMN ranked  BIGINT NOT NULL DEFAULT 1;  -- by its bet and player. The round has to be too
ALTER TABLE seats ADD COLUMN upfront BIGINT NOT NULL DEFAULT 0;  -- rankings count its stakes as lost until it ends

ALTER TABLE tournaments ADD COLUMN by_manager   BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN departed     BIGINT NOT NULL DEFAULT 0;  -- counted for titles, then deleted
ALTER TABLE tournaments ADD COLUMN titles_spent BIGINT NOT NULL DEFAULT 0;  -- on an earlier one of that day
ALTER TABLE tournaments ADD COLUMN voided       BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN result_id    BIGINT;                     -- the message
UPDATE tournaments SET by_manager = 1;  -- who opened them is not known, and they were opened under no daily limit

ALTER TABLE stacks ADD COLUMN tier BIGINT NOT NULL DEFAULT 0;  -- a higher one is placed behind, whatever its chips
DROP INDEX stacks_by_place;
CREATE INDEX stacks_by_place ON stacks (tournament_id, tier, shown DESC, player_id);

CREATE INDEX table_bets_sitting_out ON table_bets (table_id) WHERE sits_out > 0;
