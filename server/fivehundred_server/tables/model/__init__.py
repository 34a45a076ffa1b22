"""A table's state, and the pure decisions that change it. No I/O."""
