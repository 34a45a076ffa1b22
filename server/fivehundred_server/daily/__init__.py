"""The daily deal: the same hands for everyone on a server, once a day."""
