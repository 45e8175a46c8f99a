"""Starting and stopping the server, and what it does around every request."""
