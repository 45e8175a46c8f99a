"""Copying everything that a server holds: backups, restores, and moves between set-ups."""
