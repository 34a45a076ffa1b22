"""The table: what is drawn, and what a player can do there."""
