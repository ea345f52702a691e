-- A trusted table enters every fight: a manager imported it, or it was here before this column.
ALTER TABLE tables ADD COLUMN trusted INTEGER NOT NULL DEFAULT 1;

-- Who has accepted a table as it stands. A manager's word holds for every fight, and anyone
-- else's for the fights where they are a GM.
CREATE TABLE table_acceptances (
    guild_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    digest TEXT NOT NULL,
    as_manager INTEGER NOT NULL,
    PRIMARY KEY (guild_id, key, user_id),
    FOREIGN KEY (guild_id, key) REFERENCES tables ON DELETE CASCADE
);

-- `/reveal` finds a GM the secret rolls of everyone in the channel.
CREATE INDEX secret_rolls ON rolls (channel_id) WHERE show != 'everyone' AND NOT revealed;
