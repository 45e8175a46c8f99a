"""The beginner, under its released name."""

from virage_engine.mille_bornes_common.rookie import Rookie as Rookie
