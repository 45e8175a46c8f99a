"""The arithmetic of stopping on exactly 1000, under its released names."""

from virage_engine.mille_bornes_common.finish import fuel as fuel, routes as routes
