"""A folder for each part of the product, with its controllers, schemas, services and tables."""
