"""The running side of tables: rooms, presence, deadlines and the lobby."""
