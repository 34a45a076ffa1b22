"""The live store on Redis, for any number of processes."""
