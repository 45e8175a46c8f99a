"""The SQL database: players, history and ratings."""
