"""Friends, recent opponents and blocks."""
