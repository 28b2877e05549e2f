"""Encode clips, and the videos that the project makes itself."""
