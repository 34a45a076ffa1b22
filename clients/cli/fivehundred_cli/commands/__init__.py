"""A file for each command of `fivehundred`. Only these may import the engine or the server."""
