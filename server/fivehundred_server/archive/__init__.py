"""Finished games, in SQL."""
