"""What users wait for, through each interface, at a usual size and at ten times it."""
