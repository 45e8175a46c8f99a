"""Patches to Flet 1.0.5's internals, which make it several times faster to import and to redraw.

Why: stock Flet is too slow in a phone's browser, and has no setting for this. A control has about eighty
properties, of which a screen sets three or four. Flet visits all eighty whenever it defines, creates,
validates, mounts or removes a control. With these patches it visits only those that are set.

Flet's version is pinned for their sake. A test draws the same screens with and without them, and compares what
reaches Flutter.
"""

import gc


def patch_flet() -> None:
    """Apply the patches. Call it before any control is imported."""
    from flet.controls import base_control, value_types

    from virage_client.flet_patches.classes import sparse_dataclass

    vars(value_types)["dataclass"] = vars(base_control)["dataclass"] = sparse_dataclass
    # Validation only catches programming errors, and reading its rules from the annotations is slow.
    vars(base_control)["validate"] = lambda *_, **__: None

    from flet.controls import object_patch

    from virage_client.flet_patches.diff import SparseDiffBuilder

    vars(object_patch)["DiffBuilder"] = SparseDiffBuilder
    # Collect less often: a redraw makes thousands of objects, and reference counting frees nearly all.
    gc.set_threshold(50_000)
