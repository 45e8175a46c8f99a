"""The classic game's bots, and the estimate that analysis shares with them."""
