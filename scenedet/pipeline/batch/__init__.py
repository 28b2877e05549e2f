"""Work through many files: plan the outputs, skip what is up to date, and keep account."""
