"""Finished games, results and ratings, in SQL."""
