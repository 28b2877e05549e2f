"""Titles: the phrase of a text that is likeliest to share its words with a person's title."""
