"""Programs that learn the weights of `expert`'s networks. They are not in the wheel."""
