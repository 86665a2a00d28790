"""What the companion can be busy with."""
