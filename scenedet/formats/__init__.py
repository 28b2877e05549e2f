"""Read and write segmentations."""
