"""What every bot uses to size up a position: suits, hand strength, and the cards still out."""
