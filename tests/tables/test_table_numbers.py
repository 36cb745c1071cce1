"""A number's format is settled for its whole column."""

import pytest

from kdeteach.tables import read_text


def column(cells, **options):
    return read_text("name\tx\n" + "".join(f"row\t{cell}\n" for cell in cells), **options)["x"]


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["1.234", "2.345"], [1.234, 2.345]),
        (["1.234", "2"], [1.234, 2]),
        (["28,801", "34,02"], [28.801, 34.02]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1,234", "1234,567"], [1.234, 1234.567]),
        (["1,234", "987"], [1234, 987]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1.234", "2.345,6"], [1234, 2345.6]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["12,34,567", "1,234"], [1234567, 1234]),
        (["1 234,5", "1\xa0234", "1\u202f234", "1\u2009234"], [1234.5, 1234, 1234, 1234]),
        (["1'234.5", "1’234"], [1234.5, 1234]),
        (["−1.5", "–2", "+3", "(4)", "5-", "1e−2"], [-1.5, -2, 3, -4, -5, 0.01]),
        (["1,5E+03", "2e-1"], [1500, 0.2]),
        (["１．５", "－２"], [1.5, -2]),
        ([".5", "5.", "007"], [0.5, 5, 7]),
        (["23.98%", "5 %", "0"], [23.98, 5, 0]),
        (["$1,234", "-$5", "$-6", "($7)", "$ (8)"], [1234, -5, -6, -7, -8]),
        (["1.234,50 €", "2 €"], [1234.5, 2]),
        (["12 kg", "13kg", "14"], [12, 13, 14]),
        (["1 day", "2 days"], [1, 2]),
        (["'1.5", "'2", '="3"'], [1.5, 2, 3]),
        (["1", "1_000", "2", "0x10", "3"], [1, 2, 3]),
    ],
)
def test_cells_read_as_their_writer_meant(cells, expected):
    assert list(column(cells)) == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-05", "2024-01-06"],
        ["05.01.2024", "6.1.24"],
        ["1/5/2024", "1/6"],
        ["5 Jan 2024", "Jan 6, 2024"],
        ["2024-01", "2024-02"],
        ["20240105", "20241231"],
        ["12:30", "1:05:09"],
        ["5 pm", "6am"],
        ["A12", "B13"],
        ["12A", "13B"],
        ["1st", "2nd"],
        ["12e3", "4f1a", "9bc0"],
        ["555-1234", "555-12-34"],
        ["TRUE", "FALSE"],
    ],
)
def test_dates_and_identifiers_are_not_numbers(cells):
    assert list(read_text("a\tx\n" + "".join(f"{cell}\t1\n" for cell in cells))) == ["x"]
    with pytest.raises(ValueError, match="no column of numbers"):
        read_text("a\n" + "\n".join(cells))


@pytest.mark.parametrize(
    "cells, point, comma",
    [
        (["1,234", "2,345"], [1234, 2345], [1.234, 2.345]),
        (["1.234", "987"], [1.234, 987], [1234, 987]),
        (["1.5", "2,5"], [1.5], [2.5]),
    ],
)
def test_doubt_names_the_option_that_settles_it(cells, point, comma):
    with pytest.raises(ValueError, match='give decimal=","'):
        column(cells)
    assert list(column(cells, decimal=".")) == point
    assert list(column(cells, decimal=",")) == comma


def test_another_column_settles_the_mark():
    assert list(read_text("x;y\n1,234;2,5\n2,345;3")["x"]) == [1.234, 2.345]
    assert list(read_text("x;y\n1.234;2,5\n2.345;3")["x"]) == [1234, 2345]
    assert list(read_text("x;y\n1,234;2.5\n2,345;3")["x"]) == [1234, 2345]


def test_ambiguous_column_does_not_block_a_clear_one():
    columns = read_text("x;y\n1,234;7\n2,345;8")
    assert "x" in columns
    assert list(columns[columns.choose("Y")]) == [7, 8]
    assert columns.skipped["y"] == 0
    with pytest.raises(ValueError, match="'x' is ambiguous"):
        columns["x"]


def test_one_cell_far_down_settles_the_column():
    assert set(column(["1.234"] * 3000 + ["1,5"])) == {1234, 1.5}


@pytest.mark.parametrize("cells", [["1 kg", "900 g"], ["$5", "€5"], ["25%", "0.25"], ["5 m", "5 ms"]])
def test_mixed_units_are_refused(cells):
    with pytest.raises(ValueError, match="mixes units"):
        column(cells)


def test_decimal_must_be_a_mark():
    with pytest.raises(ValueError, match="decimal mark must be"):
        read_text("1\n2", decimal="comma")
