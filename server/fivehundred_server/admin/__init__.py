"""What an operator does to a server, from a command that runs beside it."""
