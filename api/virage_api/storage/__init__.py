"""The two stores: live state, and the SQL database."""
