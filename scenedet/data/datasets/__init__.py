"""Readers of labelled data, one for each choice of `data=`."""
