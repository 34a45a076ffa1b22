"""What each viewer may see, and may do."""
