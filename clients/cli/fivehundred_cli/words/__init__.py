"""The text that plain mode and the full screen share."""
