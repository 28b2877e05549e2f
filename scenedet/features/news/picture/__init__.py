"""Dumont and Quénot, section 4.1: the visual features of a news programme."""
