"""The running app: start-up, routing, navigation, preferences, and the state that every screen shares."""
