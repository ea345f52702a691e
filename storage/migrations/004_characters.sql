-- Ids are never used twice, since buttons and fights cite them.
CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    owner_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    system TEXT NOT NULL,
    stats TEXT NOT NULL,
    harm TEXT NOT NULL,
    -- The owner's highest is his active character.
    chosen INTEGER NOT NULL,
    lendable INTEGER NOT NULL DEFAULT 1,
    -- The one fight that may write its wounds back.
    fight_id INTEGER REFERENCES fights ON DELETE SET NULL,
    -- A write based on an older revision sets NULL here, which fails its whole transaction.
    revision INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, owner_id, key)
);
CREATE INDEX characters_by_fight ON characters (fight_id) WHERE fight_id IS NOT NULL;

-- The GMs whose fights a character has joined.
CREATE TABLE character_gms (
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (character_id, user_id)
);
CREATE INDEX character_gms_by_user ON character_gms (guild_id, user_id);
