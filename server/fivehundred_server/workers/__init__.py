"""Child processes that run the expert and the coach, so that a search never blocks a table.

The logs and the manual call them thinkers, since `--workers` counts the server's own processes.
"""
