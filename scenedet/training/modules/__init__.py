"""Each model's LightningModule."""
