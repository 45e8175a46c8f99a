"""Buttons, fields, text and layout, which need only a `Look`."""
