"""Playing alone: positions in which a player tries a move, with no live table."""
