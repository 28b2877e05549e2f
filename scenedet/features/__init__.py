"""Describe shots by numbers, and cache them."""
