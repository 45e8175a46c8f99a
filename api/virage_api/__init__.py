"""Virage's server: the HTTP API, its stores, and the command line."""
