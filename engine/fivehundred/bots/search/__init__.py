"""The search that `expert` and the coach share. It plays moves out on deals that fit, and needs Numba."""
