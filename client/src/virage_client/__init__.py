"""The Virage app, and the typed Python client of the API that it is built on."""
