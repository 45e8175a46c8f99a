"""Widgets that need the running `App`, for its size or its navigation. The others are in `ui.widgets`."""
