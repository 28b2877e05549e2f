"""Models that need no training: blind guesses, and classic methods to compare with."""
