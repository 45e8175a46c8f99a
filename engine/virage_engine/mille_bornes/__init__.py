"""Mille Bornes, Mario Kart edition. `docs/mille-bornes.md` has the rules and each ruling."""
