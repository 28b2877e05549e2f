"""Read video, audio and transcripts. The only package that imports PyAV or decord."""
