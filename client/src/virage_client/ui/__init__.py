"""The theme, hooks and widgets. Nothing here knows of a screen or a game."""
