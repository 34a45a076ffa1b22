"""Backing up a server's two stores, and restoring them. In a backup, each is a SQLite file."""
