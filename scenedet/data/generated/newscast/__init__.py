"""Generated newscasts, with speech, captions and exact labels."""
