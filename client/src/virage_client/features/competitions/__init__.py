"""Creating, entering and following a competition."""
