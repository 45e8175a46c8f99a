"""Small parts that any domain may use. Nothing here knows of games, players or matches."""
