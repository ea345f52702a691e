"""SQLite storage, one module per kind of record."""
