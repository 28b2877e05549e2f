"""The Hydra entry points, and what a job knows of its command line and its sweep."""
