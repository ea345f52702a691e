-- A fight's id is that of the interaction that started it. Times are Unix seconds.
CREATE TABLE fights (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    step INTEGER NOT NULL,
    seats TEXT NOT NULL,
    history TEXT NOT NULL,
    screen TEXT NOT NULL DEFAULT '{}',
    touched_at REAL NOT NULL,
    due_at REAL,
    ended_at REAL
);
CREATE UNIQUE INDEX one_fight_a_channel ON fights (channel_id) WHERE ended_at IS NULL;
CREATE INDEX fights_by_guild ON fights (guild_id, channel_id);
CREATE INDEX fights_due ON fights (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE steps (
    fight_id INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    number INTEGER NOT NULL,
    interaction_id INTEGER UNIQUE,
    user_id INTEGER,
    at REAL NOT NULL,
    intent TEXT NOT NULL,
    faces TEXT NOT NULL,
    events TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (fight_id, number)
);

-- The fight after a step, as zlib-compressed JSON. Only those that undo can reach are kept.
CREATE TABLE snapshots (
    fight_id INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    number INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (fight_id, number)
);

-- What finished cards say, for as long as undo may have to strike them through.
CREATE TABLE cards (
    fight_id INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    last_step INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (fight_id, last_step, message_id)
);

-- `scope` is the id of a server or channel, or 0 for the bot itself.
CREATE TABLE preferences (
    scope INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (scope, name)
);

-- What a button needs that its id can't hold.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX drafts_by_age ON drafts (expires_at);
