"""Matches that are over: their lists, records, replays and exports."""
