"""Live state: matches in progress, their deadlines, and the wake-ups between processes."""
