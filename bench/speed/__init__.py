"""What a move costs, beside two Node game servers."""
