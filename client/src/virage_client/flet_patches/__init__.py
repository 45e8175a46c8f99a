"""Makes Flet 1.0.5 several times cheaper to import and to redraw with, which a phone's browser needs.

A control has about eighty properties, of which a screen sets three or four. Flet visits all eighty whenever it
defines, makes, checks, mounts or drops a control; with this it visits those that are set. A test draws the
same screens with and without, and compares what reaches Flutter.
"""

import gc


def tune_flet() -> None:
    """Call it before any control is imported."""
    from flet.controls import base_control, value_types

    from virage_client.flet_patches.classes import sparse_dataclass

    vars(value_types)["dataclass"] = vars(base_control)["dataclass"] = sparse_dataclass
    # These checks speak to programmers, and reading them from each class's annotations is slow.
    vars(base_control)["validate"] = lambda *_, **__: None

    from flet.controls import object_patch

    from virage_client.flet_patches.diff import SparseDiffBuilder

    vars(object_patch)["DiffBuilder"] = SparseDiffBuilder
    # A redraw makes thousands of objects, nearly all of which are freed by their reference counts.
    gc.set_threshold(50_000)
