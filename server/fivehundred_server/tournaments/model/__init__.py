"""A tournament's state, and pure decisions, pairing and scoring. No I/O."""
