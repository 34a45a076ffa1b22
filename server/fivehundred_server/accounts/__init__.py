"""Who is who: guests, accounts and their tokens."""
