"""Friends, recent opponents and blocked players."""
