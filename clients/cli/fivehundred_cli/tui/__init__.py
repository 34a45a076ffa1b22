"""The full-screen client: a lobby and a table, by keys or by mouse."""
