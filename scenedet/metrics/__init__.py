"""Scores for segmentations: pure functions, and torchmetrics classes over them."""
