"""Generated Ludo tables whose truth is known. They share no drawing code with the spotter's training."""
