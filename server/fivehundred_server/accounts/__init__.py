"""Users: guests, accounts, passwords and tokens."""
