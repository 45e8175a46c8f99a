"""Finished matches: the list, replays, analysis, statistics and rankings."""
