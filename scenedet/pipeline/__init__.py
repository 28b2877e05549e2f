"""From a file to a result: the public API."""
