"""One reader for each form that captions come in. `media.transcript` picks among them."""
