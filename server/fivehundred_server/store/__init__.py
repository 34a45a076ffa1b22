"""Live tables: one small interface, on Redis and on SQLite."""
