"""Following a table from frame to frame."""
