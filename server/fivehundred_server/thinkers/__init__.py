"""Searching for a move, in processes apart from the server's."""
