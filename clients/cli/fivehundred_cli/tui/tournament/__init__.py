"""A tournament on the full screen: its lists, and the player's and the director's menus."""
