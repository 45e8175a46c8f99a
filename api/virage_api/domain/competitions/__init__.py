"""Leagues and tournaments: their entrants, rounds and standings."""
