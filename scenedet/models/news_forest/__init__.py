"""The story model of Dumont and Quénot (2012)."""
