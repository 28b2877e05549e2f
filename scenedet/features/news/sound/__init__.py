"""Dumont and Quénot, section 4.2: the audio features of a news programme."""
