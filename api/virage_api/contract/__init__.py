"""The OpenAPI contract, derived from the routes, and the page that shows it."""
