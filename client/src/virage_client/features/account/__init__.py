"""Naming a player, keeping them, signing in on another device, notifications, and choosing a server."""
