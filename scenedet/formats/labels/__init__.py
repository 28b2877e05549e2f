"""Read results and people's labels from any format that holds segments."""
