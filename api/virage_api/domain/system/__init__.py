"""The server's health and metrics."""
