"""What a player's matches add up to: ratings, leaderboards and statistics."""
