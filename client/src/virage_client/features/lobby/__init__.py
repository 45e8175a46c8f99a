"""Creating, finding and joining a match."""
