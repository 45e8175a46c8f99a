"""The games' types, as the API reads and describes them."""
