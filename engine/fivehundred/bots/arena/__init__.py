"""Measuring one side against another: duplicate games, their tally, and the moves that annoy a partner."""
