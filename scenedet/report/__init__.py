"""Tables, plots, thumbnails, the review page and the view in notebooks."""
