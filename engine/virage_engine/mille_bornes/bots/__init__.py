"""The three levels, and what they reason with."""
