"""Naming a player, moving one to another device, and choosing a server."""
