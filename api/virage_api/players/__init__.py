"""Players and their credentials."""
