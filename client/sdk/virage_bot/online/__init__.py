"""A bot on a server: `virage-bot play`."""
