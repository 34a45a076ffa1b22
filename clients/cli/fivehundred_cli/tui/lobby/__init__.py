"""The lobby: your tables and tournaments, the public ones, and the ways to start a game."""
