"""Who plays whom, and in which seats. Start at `next_round.py`. The other modules know players only as numbers."""
