"""Each model's LightningDataModule, and the augmentation that it uses."""
