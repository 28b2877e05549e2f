"""The topic network, which finds stories and chapters in the words of any language."""
