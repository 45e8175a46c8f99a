"""Assembles the app from the installed packages."""
