from virage_api.lib.spreadsheet import Separator, lines


def test_semicolons_go_with_decimal_commas():
    row = [1.5, 3.0, -2, "a;b", None]
    assert lines([row]) == b"1.5,3,-2,a;b,\r\n"
    assert lines([row], Separator.SEMICOLON) == b'1,5;3;-2;"a;b";\r\n'


def test_text_that_would_become_a_number_or_a_date_is_marked_as_text():
    row = ["007", "1/2", "1E5", "Vrai", "R2D2", "Zoé 2", 7, True]
    assert lines([row]).decode() == "'007,'1/2,'1E5,'Vrai,R2D2,Zoé 2,7,true\r\n"
