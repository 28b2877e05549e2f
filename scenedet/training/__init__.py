"""LightningModules, callbacks, and the bodies of `train.py` and `evaluate.py`."""
