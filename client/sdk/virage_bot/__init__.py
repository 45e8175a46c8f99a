"""`virage-bot`: an arena for bots, and a way for them to play online."""
