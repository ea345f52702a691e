-- Servers that the bot has left, and since when. Their data goes after a grace period.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    at REAL NOT NULL
);
