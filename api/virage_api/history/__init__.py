"""Matches that are over: their records, replays and analyses, and what they add up to."""
