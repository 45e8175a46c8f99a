"""Translated texts, and the wording of what the API sends."""
