"""Describe shots by their pictures: colours, and a pretrained network's embeddings."""
