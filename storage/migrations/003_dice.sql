-- `scope` is the server of a server-wide macro, or the owner of a personal one, whose guild_id is 0.
CREATE TABLE macros (
    scope INTEGER NOT NULL,
    key TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    owner_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    PRIMARY KEY (scope, key)
);
CREATE INDEX macros_by_owner ON macros (owner_id);

-- What Roll again, Reveal and autocomplete need. Only a secret roll keeps its faces.
CREATE TABLE rolls (
    interaction_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    at REAL NOT NULL,
    typed TEXT NOT NULL,
    dice TEXT NOT NULL,
    note TEXT NOT NULL,
    show TEXT NOT NULL,
    fight_id INTEGER,
    revealed INTEGER NOT NULL,
    faces TEXT NOT NULL
);
CREATE INDEX rolls_by_user ON rolls (user_id, guild_id);
CREATE INDEX rolls_by_age ON rolls (at);
