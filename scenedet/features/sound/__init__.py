"""What a recording's sound tells: levels, pauses, speech, and the words that are spoken."""
