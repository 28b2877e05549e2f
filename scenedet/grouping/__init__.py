"""Turn similarities or boundary probabilities into contiguous segments."""
