"""Play many games while breaking everything around them, then audit the archive."""
