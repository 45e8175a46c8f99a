"""An encoding for each game."""
