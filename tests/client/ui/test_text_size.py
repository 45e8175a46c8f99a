import pytest

from virage_client.boards.text_size import lines_needed, size_to_fit, text_width
from virage_client.features.table.status_bar import Font, fit_fonts


def test_letters_differ_in_width():
    assert text_width("ill", 10) < text_width("one", 10) < text_width("MMW", 10) < text_width("李雷민", 10)


@pytest.mark.parametrize(
    ("words", "lines"), [("", 0), ("one one", 1), ("one one one", 2), ("one\none", 2), ("o" * 20, 3)]
)
def test_lines_break_between_words_or_inside_one_that_is_too_long(words, lines):
    assert lines_needed(words, 10, 40) == lines


def test_a_font_shrinks_to_fit_but_only_so_far():
    sizes = [size_to_fit("Robot expert 1", width, 12, 10) for width in (200, 73, 20)]
    assert sizes[0] == 12 > sizes[1] > sizes[2] == 10


@pytest.mark.parametrize(
    ("headline", "detail", "fonts"),
    [
        ("À toi", "Zoé démarre.", (Font(16, 1), Font(13, 1))),
        ("À toi", "Mohammed… avance de 100 km, jusqu’à 125 km.", (Font(16, 1), Font(12, 2))),
        ("Un robot joue pour Maximilien-Emma…", "Zoé démarre.", (Font(14, 2), Font(12, 1))),
    ],
)
def test_the_bar_takes_the_largest_fonts_that_hold_both_its_texts(headline, detail, fonts):
    assert fit_fonts(headline, detail, 202) == fonts
