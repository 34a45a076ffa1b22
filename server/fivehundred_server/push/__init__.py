"""Web Push: notices that reach a closed page."""
