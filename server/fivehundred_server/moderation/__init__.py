"""Keeping order among strangers: the operator's policy, reports, and the log of what operators do."""
