"""Tournaments. Each is a second kind of log, on the same store, deadlines and notices as a table."""
