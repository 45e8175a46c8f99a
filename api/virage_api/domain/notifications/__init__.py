"""Calling players back: Web Push, and each player's stream of news."""
