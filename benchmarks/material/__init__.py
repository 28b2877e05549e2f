"""Generated input whose truth is known. The tests use it too."""
