"""What the words of a programme say about its stories."""
