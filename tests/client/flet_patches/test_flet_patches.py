"""The patches change Flet for the whole process, so each check runs in one of its own."""

import os
import subprocess
import sys


def python(*arguments):
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, env=os.environ | {"PYTHONHASHSEED": "0"}
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_flutter_is_sent_the_same_with_and_without_the_patches():
    stock = python("-m", "tests.client.flet_patches.traffic")
    assert sum(line.startswith("card-") for line in stock) > 3
    assert python("-m", "tests.client.flet_patches.traffic", "patched") == stock


def test_controls_are_made_compared_and_refused_as_in_stock_flet():
    script = """
import flet as ft
print(ft.Text("a").value, ft.Text("a").size, ft.Row().controls is not ft.Row().controls)
print(ft.Padding(1, 2) == ft.Padding(left=1, top=2, right=0), ft.Padding(1) == ft.Padding(2))
print(ft.Text("a") == ft.Text("a"), ft.Text("a", data=1) == ft.Text("a"), ft.Row([ft.Text("a")]) == ft.Row())
print(ft.Text(ref=(reference := ft.Ref())) is reference.current)
for wrong in ("ft.Text(colour=1)", "ft.Text('a', value='b')", "ft.Padding(1, 2, 3, 4, 5)", "ft.Image()"):
    try:
        eval(wrong)
    except TypeError:
        print("refused", wrong)
"""
    stock = python("-c", script)
    assert sum(line.startswith("refused") for line in stock) == 4
    assert python("-c", f"from virage_client.flet_patches import patch_flet; patch_flet()\n{script}") == stock
