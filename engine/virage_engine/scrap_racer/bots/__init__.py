"""The three levels, and the judgement of positions that they share."""
