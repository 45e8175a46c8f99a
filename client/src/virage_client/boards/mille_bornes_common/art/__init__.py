"""The game's pictures, as SVG text. Flutter draws no filter and no CSS, so these use neither."""
