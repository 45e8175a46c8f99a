"""The routes about players, their tokens and their ways in."""
