"""The Socket.IO edge: decode, authenticate, limit, call inward, encode."""
