"""The SQL database that accounts and the archive share: its connection and its schema."""
