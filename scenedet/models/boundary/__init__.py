"""The default scene model."""
