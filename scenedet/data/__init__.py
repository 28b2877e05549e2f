"""Data set readers, folds and LightningDataModules."""
