"""Thinkers: child processes that run the expert and the coach, so that a search never blocks a table."""
