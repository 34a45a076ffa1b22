"""Who the player is and which server they use: the profile, signing in, and the connection."""
