"""What mines the puzzles from self-play: `python -m training.puzzles --help`."""
