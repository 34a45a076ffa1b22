"""The server as a systemd service, under a user of its own."""
