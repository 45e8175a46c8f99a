"""One match, live: the waiting room, the board with its status bar, and the result."""
