"""The scene model of Baraldi, Grana and Cucchiara (2015)."""
