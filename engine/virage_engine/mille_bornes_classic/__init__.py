"""Mille Bornes, the classic points game. `docs/mille-bornes-classic.md` has the rules and each ruling."""
