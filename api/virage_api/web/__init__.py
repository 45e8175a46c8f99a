"""The static app: assembled from the installed wheels, kept in a cache folder, and served from there."""
