"""The OpenAPI contract, and the page that shows it."""
