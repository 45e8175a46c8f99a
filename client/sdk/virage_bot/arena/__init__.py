"""Bots against each other on this computer: `virage-bot arena`."""
