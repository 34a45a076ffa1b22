"""The learned policy: what a seat would do at once, with no search. It needs NumPy, and not Numba."""
