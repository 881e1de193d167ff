-- Whether a step of /count has ever been passed, which later misses do not undo.
ALTER TABLE count_steps ADD COLUMN passed BIGINT NOT NULL DEFAULT 0;
-- The quickest count-down with the right count, or 0.
ALTER TABLE count_steps ADD COLUMN best_ms BIGINT NOT NULL DEFAULT 0;
