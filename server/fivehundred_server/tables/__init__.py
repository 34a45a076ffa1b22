"""Seats, clocks and chat: pure decisions, and the one service that commits them."""
