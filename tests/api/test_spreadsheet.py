from virage_api.lib.spreadsheet import Separator, lines


def test_semicolons_go_with_decimal_commas():
    row = [1.5, 3.0, -2, "a;b", None]
    assert lines([row]) == b"1.5,3,-2,a;b,\r\n"
    assert lines([row], Separator.SEMICOLON) == b'1,5;3;-2;"a;b";\r\n'
