"""docs/adding-a-game.md shows Tiny Race as it is."""

import re
from pathlib import Path

HERE = Path(__file__).parent
GUIDE = HERE.parents[1] / "docs/adding-a-game.md"


def flattened(code):
    return " ".join(code.split())


def test_the_guides_rules_are_quoted_from_the_game():
    source = flattened((HERE / "v1.py").read_text("utf-8") + (HERE / "v2.py").read_text("utf-8"))
    blocks = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    quotations = [flattened(block) for block in blocks if "registry" not in block]
    assert quotations
    assert [quotation for quotation in quotations if quotation not in source] == []
