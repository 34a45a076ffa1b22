"""A table's log as it is stored: the entries, their encoding and their versions."""
