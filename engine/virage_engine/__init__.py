"""Rules and bots. Standard library only, with no clock and no I/O, so that it also runs on a phone."""
