"""Scrap Racer with its whole expansion. `docs/scrap-racer.md` gives the source of each rule."""
