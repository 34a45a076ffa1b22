"""The game again, as one row of integers, for playing thousands of hands at once.

Its functions keep to what Numba can compile, but do not import it. So the same code answers one move at once
in plain Python, and runs compiled in a search or in training. A test holds it to the engine.
"""
