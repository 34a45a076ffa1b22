"""Who is who: guests and their tokens."""
