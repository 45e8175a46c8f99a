from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

import pytest

from virage_engine.codec import CodecError, Limits, UnknownValueError, dump, load, load_known, tag_of


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"


@dataclass(frozen=True)
class Step:
    spaces: Annotated[int, Limits(1, 6)]
    type: Literal["step"] = "step"


@dataclass(frozen=True)
class Paint:
    colour: Colour
    type: Literal["paint"] = "paint"


@dataclass
class Plan:
    moves: Annotated[list[Step | Paint], Limits(0, 2)]
    last: Step | Paint | None = None
    odds: float = 0.5
    corner: tuple[int, bool] = (0, False)
    pots: dict[Colour, tuple[int, ...]] = field(default_factory=dict)


PLAN = Plan([Step(2), Paint(Colour.RED)], Step(1), 0.25, (3, True), {Colour.BLUE: (1, 2)})
JSON = {
    "moves": [{"spaces": 2, "type": "step"}, {"colour": "red", "type": "paint"}],
    "last": {"spaces": 1, "type": "step"},
    "odds": 0.25,
    "corner": [3, True],
    "pots": {"blue": [1, 2]},
}


def test_a_tree_is_written_as_plain_json():
    assert repr(dump(PLAN)) == repr(JSON)


def test_a_tree_is_read_back_with_its_types():
    assert repr(load(Plan, JSON, strict=True)) == repr(PLAN)


def test_fields_with_defaults_may_be_left_out():
    assert load(Plan, {"moves": []}) == Plan([])


def test_a_whole_number_will_do_for_a_float():
    assert repr(load(float, 1)) == "1.0"


def test_an_unknown_field_is_ignored_unless_strict():
    data = {"moves": [], "later": 1}
    assert load(Plan, data) == Plan([])
    with pytest.raises(CodecError, match="later: no such field"):
        load(Plan, data, strict=True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"moves": None}, "moves: expected a list, got None"),
        ({"moves": [{"type": "step", "spaces": 1}] * 3}, "moves: expected 0 to 2 items, got 3"),
        ({"moves": [{"type": "step", "spaces": 7}]}, "moves[0].spaces: expected 1 to 6, got 7"),
        ({"moves": [{"type": "step", "spaces": True}]}, "moves[0].spaces: expected a whole number, got True"),
        ({"moves": [{"type": "step"}]}, "moves[0].spaces: missing"),
        ({"last": {"type": "jump"}}, "last.type: 'jump' is not one of step, paint"),
        ({"last": {"type": []}}, "last.type: [] is not one of step, paint"),
        ({"last": 3}, "last: expected an object, got 3"),
        ({"odds": "1"}, "odds: expected a number, got '1'"),
        ({"odds": 10**400}, "odds: expected a number, got 1" + "0" * 39),
        ({"corner": [1]}, "corner: expected 2 items, got 1"),
        ({"corner": [1, 1]}, "corner[1]: expected true or false, got 1"),
        ({"pots": {"red": ["x"]}}, "pots.red[0]: expected a whole number, got 'x'"),
        ({"pots": {"pink": []}}, "pots: 'pink' is not one of red, blue"),
    ],
)
def test_an_error_names_the_place_and_the_fault(change, message):
    with pytest.raises(CodecError) as error:
        load(Plan, JSON | change)
    assert str(error.value) == message


def test_an_error_quotes_little_of_a_long_value():
    with pytest.raises(UnknownValueError) as error:
        load(Colour, "x" * 10_000)
    assert len(str(error.value)) < 100


def test_items_from_a_later_release_are_skipped():
    items = [{"type": "jump"}, {"type": "paint", "colour": "pink"}, {"type": "step", "spaces": 1}]
    assert load_known(Step | Paint, items) == [Step(1)]


def test_a_malformed_item_is_not_mistaken_for_a_later_one():
    with pytest.raises(CodecError):
        load_known(Step | Paint, [{"type": "step", "spaces": "two"}])


def test_a_members_tag_is_its_type():
    assert tag_of(Paint) == "paint"
