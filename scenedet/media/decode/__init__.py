"""Packets, timestamps and decoders: what reading a file frame by frame rests on."""
