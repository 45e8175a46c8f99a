"""The routes under `/matches`."""
