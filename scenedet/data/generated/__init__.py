"""Generated footage, for the demo films and for training the transition classifier."""
