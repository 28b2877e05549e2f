"""Scene models and baselines, behind the contract in `base.Segmenter`."""
