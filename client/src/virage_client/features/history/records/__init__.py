"""Matches that are opened from a file, and replayed with no server."""
