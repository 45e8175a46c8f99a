"""Where a finished match was won and lost."""
