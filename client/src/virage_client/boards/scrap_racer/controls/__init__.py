"""The controls of the board. Each part is memoised, so that a tap or a step redraws little."""
