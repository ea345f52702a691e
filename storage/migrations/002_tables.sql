-- A table's content stays for as long as a server's list or a running fight cites its digest.
CREATE TABLE table_contents (
    digest TEXT PRIMARY KEY,
    body TEXT NOT NULL
);

CREATE TABLE tables (
    guild_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    owner_id INTEGER NOT NULL,
    digest TEXT NOT NULL REFERENCES table_contents,
    PRIMARY KEY (guild_id, key)
);
