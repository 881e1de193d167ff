-- The version at which a clock was set that has not been on screen yet, and so is not running. 0 once it has.
ALTER TABLE shared_tables ADD COLUMN unseen BIGINT NOT NULL DEFAULT 0;
