"""What makes `expert`'s weights: `python -m training --help`. It is not in the wheel."""
