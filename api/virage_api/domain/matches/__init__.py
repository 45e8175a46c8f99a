"""Matches, from their creation until they are archived."""
