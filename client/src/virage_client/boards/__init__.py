"""The `Board` protocol, and a folder for each game that implements it."""
