"""The live store on SQLite, for one process."""
