"""Hydra configs. A package, so that the installed scripts find them."""
