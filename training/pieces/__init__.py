"""Generated pairs of pictures, a board with and without pieces, that teach the spotter. Start at `scenes`."""
