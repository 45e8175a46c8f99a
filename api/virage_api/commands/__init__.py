"""One module for each command of `virage`. Each imports what it needs only when it runs."""
