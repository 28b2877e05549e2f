"""Pretrained networks, from their publishers' files to 8-bit ones that run without torch."""
