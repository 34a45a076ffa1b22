"""Tournaments in memory: their logs, their watchers, and the work of keeping their tables in step."""
