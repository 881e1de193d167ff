-- Each is one of Discord's locales. A table or a tournament with none is shown in English.
ALTER TABLE servers       ADD COLUMN language TEXT NOT NULL DEFAULT '';  -- with none, each opener's own is used
ALTER TABLE shared_tables ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments   ADD COLUMN language TEXT NOT NULL DEFAULT '';
