"""Game records: writing, replaying and verifying them, and the shape of a review."""
