"""`expert` against its own first thought, on the same deals: `.venv/bin/python -m bench.duplicate`."""
