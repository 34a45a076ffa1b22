"""The public shapes: commands, updates and refusals. It imports nothing else of the server."""
