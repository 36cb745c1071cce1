"""Tables as people save, print and paste them."""

import pytest

from kdeteach.tables import read_text

X = {"x": [1.5, 2.25, 30]}
XY = {"x": [1.5, 2.25, 30], "y": [4, 5, 6]}
BARE = {"column 1": [1.5, 2.25, 30]}
BARE2 = {"column 1": [1.5, 2.25, 30], "column 2": [4, 5, 6]}
BODY = "1.5,4\n2.25,5\n30,6\n"
LABELLED = "name,x\na,1.5\nb,2.25\nc,30\n"

CASES = {
    "commas": ("x,y\n" + BODY, XY),
    "no header": (BODY, BARE2),
    "semicolons": ("x;y\n1,5;4\n2,25;5\n30;6", XY),
    "semicolons and no header": ("1,5;4\n2,25;5\n30;6", BARE2),
    "commas in headers between semicolons": ("x;a, b\n1,5;p\n2,25;q\n30;r", X),
    "tabs": ("x\ty\n1,5\t4\n2,25\t5\n30\t6", XY),
    "tabs that line up": ("name\t\tx\na\t\t1.5\nlong label\t2.25\nc\t\t30", X),
    "comma and tab": ("x,\ty\n1.5,\t4\n2.25,\t5\n30,\t6", XY),
    "padded cells": ('x , y\n1.5 , 4\n 2.25, "5"\n30 ,6 ', XY),
    "markdown": ("| x | y |\n|---|--:|\n| 1.5 | 4 |\n| 2.25 | 5 |\n| 30 | 6 |", XY),
    "markdown fence": ("```csv\nx\n1.5\n2.25\n30\n```", X),
    "semicolons in cells": ("name,tags,x\na,1;2,1.5\nb,3;4,2\nc,5;6,3", {"x": [1.5, 2, 3]}),
    "header that starts with a hash": ("# of kids,x\n1,5\n2,6", {"# of kids": [1, 2], "x": [5, 6]}),
    "numbers as names": ("Sample,0.5,1.0\na,12,13\nb,14,15", {"0.5": [12, 14], "1.0": [13, 15]}),
    "years above units": ("car,2018,2019\n,kg,kg\na,1.5,4\nb,2,5", {"2018": [1.5, 2], "2019": [4, 5]}),
    "column under a title with a comma": ("Results,May\nx\n1,5\n2,25\n30,0", X),
    "title with as many words as columns": ("My results\n1.5, 4\n2.25, 5\n30, 6", BARE2),
    "sep line": ("sep=:\nx:y\n1.5:4\n2.25:5\n30:6", XY),
    "CR line ends": ("x,y\r1.5,4\r2.25,5\r30,6\r", XY),
    "trailing separators": ("x,y\n1.5,4,\n2.25,5,\n30,6,\n", XY),
    "blank rows and columns": ("\n,,,\n,x,,y\n\n,1.5,,4\n,,,\n,2.25,,5\n\n,30,,6\n,,,\n", XY),
    "titles": ("Results 2024\nSite 3, north\n\nx,y\n" + BODY, XY),
    "padded title": ("Results,\n,\nx,y\n" + BODY, XY),
    "title and no header": ("Results\n" + BODY, BARE2),
    "settings above": ("Operator,Kim\nTemperature,25\n\nx,y\n" + BODY, XY),
    "settings right above": ("Temperature,25\nRun,7\nx,y\n" + BODY, XY),
    "units row": ("x,y\nkg,(s)\n" + BODY, XY),
    "header repeated": ("x,y\n1.5,4\n\nx,y\n2.25,5\n30,6", XY),
    "comments": ("# run 7, 12\nx,y\n1.5,4\n# 9,9\n2.25,5 # odd\n30,6\n# end", XY),
    "commented header": ("# made by savetxt\n# x y\n1.5 4\n2.25 5\n30 6", XY),
    "labels with a hash": ("colour,x\n#ff0000,1.5\nred,2.25\n#3,30", X),
    "notes below": ("x,y\n" + BODY + "\nSource: Census, 2019\nPage 1 of 1", XY),
    "total": (LABELLED + "Total,33.75\nMean,11.25\n", X),
    "subtotal": ("name,x\na,1.5\nb,2.25\nSubtotal,3.75\nc,30\n\nGrand total,33.75", X),
    "category called Average": ("rating,x\nAverage,1.5\nGood,2.25\nAverage,30", X),
    "quoted newline": ('note,x\n"two\nlines",1.5\n"1\n2",2.25\nc,30', X),
    "inch mark": ('name,x\n5" pipe,1.5\n"Big" Jim,2.25\nc,30', X),
    "pandas index": (",x\n0,1.5\n1,2.25\n2,30", X),
    "pandas default names": (",0,1\n0,1.5,4\n1,2.25,5\n2,30,6", {"0": X["x"], "1": [4, 5, 6]}),
    "R write.table": ('"x" "y"\n"1" 1.5 4\n"2" 2.25 5\n"3" 30 6', XY),
    "R write.table of one column": ('"x"\n"1" 1.5\n"2" 2.25\n"3" 30', X),
    "R write.table with commas": ('"x","y"\n"1",1.5,4\n"2",2.25,5\n"3",30,6', XY),
    "R write.csv": ('"","x"\n"1",1.5\n"2",2.25\n"3",30', X),
    "R printed": ("              x y\nMazda RX4  1.50 4\nMerc 230   2.25 5\nValiant   30.00 6", XY),
    "pandas printed": ("       x  y\n0   1.50  4\n1   2.25  5\n2  30.00  6", XY),
    "spaces": ("x y\n1.5 4\n2.25 5\n30 6", XY),
    "spaces and decimal commas": ("x y\n1,5 4\n2,25 5\n30 6", XY),
    "spaces in labels": ("city x y\nNew York 1.5 4\nOslo 2.25 5\nRio de Janeiro 30 6", XY),
    "numbers in labels": ("name       x\nSample 1   1.5\nSample 2   2.25\nSample 3   30", X),
    "spaces in headers": (
        "Body mass  Age\n1.5        4\n30         6",
        {"Body mass": [1.5, 30], "Age": [4, 6]},
    ),
    "right-aligned headers": (
        "id Body mass Age\n a       1.5   4\n b        30   6",
        {"Body mass": [1.5, 30], "Age": [4, 6]},
    ),
    "aligned with gaps": (
        "a   b   c\n1   2   3\n4       6\n    8   9\n1   1   1",
        {"a": [1, 4, 1], "b": [2, 8, 1], "c": [3, 6, 9, 1]},
    ),
    "aligned with a title": (
        "Trial 7 of 2024\n\nx      y\n-----  --\n1.5    4\n2.25   5\n30     6\n\nPage 1",
        XY,
    ),
    "dates with spaces": ("day x\n5 Jan 2024 1.5\n6 Jan 2024 2.25\n7 Jan 2024 30", X),
    "years as names": ("land,2018,2019\na,1.5,4\nb,2.25,5", {"2018": [1.5, 2.25], "2019": [4, 5]}),
    "one year as a name": ("land,2019\na,1.5\nb,2.25", {"2019": [1.5, 2.25]}),
    "years as values": ("from,to\n2018,2019\n2001,2005", {"from": [2018, 2001], "to": [2019, 2005]}),
    "two-row header": (
        "id,A,,B,\n,lo,hi,lo,hi\np,1,2,3,4\nq,5,6,7,8",
        {"A lo": [1, 5], "A hi": [2, 6], "B lo": [3, 7], "B hi": [4, 8]},
    ),
    "equal headers": ("x,x,x (2)\n1,2,3\n4,5,6", {"x": [1, 4], "x (3)": [2, 5], "x (2)": [3, 6]}),
    "two tables": ("x,y\n" + BODY + "\np,q\n7,8\n9,10", XY | {"p": [7, 9], "q": [8, 10]}),
    "column": ("1.5\n2.25\n30", BARE),
    "column with decimal commas": ("1,5\n2,25\n3,75", {"column 1": [1.5, 2.25, 3.75]}),
    "column with a title": ("Trial 7\nx\n1,5\n2,25\n30", X),
    "column with its unit": ("Mass, kg\n1,5\n2,25", {"Mass, kg": [1.5, 2.25]}),
    "column with a two-word header": ("Body mass\n1.5 kg\n2.25 kg", {"Body mass": [1.5, 2.25]}),
    "column with spaced thousands": ("x\n1 234\n12 345", {"x": [1234, 12345]}),
    "column with millions": ("1,234,567\n12,345,678", {"column 1": [1234567, 12345678]}),
    "column with trailing commas": ("1.5,\n2.25,\n30", BARE),
    "two columns of whole numbers": ("a,b\n1,5\n2,25", {"a": [1, 2], "b": [5, 25]}),
    "two columns like thousands": ("a b\n25 170\n31 182", {"a": [25, 31], "b": [170, 182]}),
    "one value": ("7", {"column 1": [7]}),
    "one row under a header": ("x,y\n1.5,4", {"x": [1.5], "y": [4]}),
    "row with spaces": ("1.5 2.25  30", BARE),
    "row with commas": ("1.5,2.25,30", BARE),
    "row with commas and spaces": ("1.5, 2.25, 30\n", BARE),
    "row with semicolons": ("1,5; 2,25; 30", BARE),
    "row with tabs": ("1,5\t2,25\t30", BARE),
    "row with decimal commas": ("1,5 2,25 30", BARE),
    "row of hundreds": ("170,182,165", {"column 1": [170, 182, 165]}),
    "row with a name": ("x: 1.5, 2.25, 30", X),
    "row below a name": ("x\n1.5, 2.25, 30", X),
    "row that wraps": ("1.5, 2.25,\n30", BARE),
    "Python list": ("data = [1.5, 2.25,\n 30]", BARE),
    "NumPy array": ("array([ 1.5 ,  2.25, 30.  ])", BARE),
    "R vector": ("[1]  1.50  2.25\n[3] 30.00", BARE),
}


@pytest.mark.parametrize("case", CASES)
def test_layout_gives_the_plain_numbers(case):
    text, expected = CASES[case]
    assert {name: list(values) for name, values in read_text(text).items()} == expected


@pytest.mark.parametrize(
    "text, skipped",
    [
        ("x\n1\nNA\n\nbroken\n2\n3\n4\n#N/A\n\n", 4),
        ("x\nNA\n1\n2", 1),
        ("x\nn/a\n1\n2", 1),
        ("x\nabout 3\n1\n2", 1),
        ("NA\n1\n2", 1),
        ("1, 2, NA, 4", 1),
        ("name,x\na,\nb,1\nc,-\nd,2\ne,inf\nf,1e999\ng,\n\nSource: the lab", 5),
        ("name,x\na,absent\nb,1\nc,2\nd,3", 1),
        ("name,x\na,1\nb\nc,<0.1\nd,2", 2),
        (LABELLED + "Total,33.75", 1),
        (LABELLED + "Note: weighed twice,\n", 0),
    ],
)
def test_skipped_cells_are_counted(text, skipped):
    columns = read_text(text)
    assert columns.skipped == {columns.choose(None): skipped}


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "no column of numbers"),
        ("a,b\nc,d", "no column of numbers"),
        ("name,x\na,1\nSmith, J,2\nc,3", "more cells"),
        ("name,x\na,1,5\nb,2,25", "more cells"),
        ('name,x\na,1\n"b,2\nc,3', "Line 3 opens a quote"),
        ('name,x\na,1\n",2\n",3\nd,4', "Line 3 opens a quote"),
        ("a b c\n1 2 3\n44 5\n6 777 8", "Line 3"),
        ("1,5, 2,25, 30", "one number or two"),
        ("x, y\n1,5\n2,25", "ambiguous"),
        ('{"a": 1,\n "b": 2}', "JSON"),
    ],
)
def test_unclear_layout_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_text(text)


def test_long_table_is_read_like_a_short_one():
    rows = [f"r{n},{n}.5" for n in range(5000)]
    rows[1700:1700] = ["# 1,2", "", f"Subtotal,{1700**2 / 2}", "lost,NA"]
    columns = read_text("Title\nname,x\n" + "\n".join(rows) + "\nTotal,12500000\nSource: the lab")
    assert list(columns["x"]) == [n + 0.5 for n in range(5000)]
    assert columns.skipped["x"] == 3


def test_long_lone_column_is_read_like_a_short_one():
    cells = [f"{n},5" for n in range(60_000)]
    cells[30_000:30_000] = ["NA", ""]
    cells[45_000:45_000] = ["# 1", "broken"]
    columns = read_text("x\n" + "\n".join(cells) + "\n\nSource: the lab\n")
    assert list(columns["x"]) == [n + 0.5 for n in range(60_000)]
    assert columns.skipped["x"] == 3


def test_a_row_far_down_keeps_its_line_and_its_text():
    rows = [f"é{n},{'NA' if n % 7_000 == 5 else n}" for n in range(30_000)]
    left_out = read_text("name,x\n" + "\n".join(rows)).left_out["x"]
    assert [row[:2] for row in left_out] == [(n + 2, rows[n]) for n in range(5, 30_000, 7_000)]


def test_column_that_starts_late_is_found():
    columns = read_text("a,b\n" + "1,\n" * 20_700 + "1,7\n" + "1,\n" * 20_000)
    assert list(columns["b"]) == [7]
    assert columns.skipped["b"] == 40_700


def test_choose_prefers_the_exact_header_and_then_ignores_case():
    columns = read_text("Mass,mass,Größe\n1,2,3\n4,5,6")
    assert [columns.choose(name) for name in ("Mass", "mass", "GRÖSSE")] == ["Mass", "mass", "Größe"]
    for name, cause in [("MASS", "Several"), ("age", "No numeric column"), (None, "3 numeric columns")]:
        with pytest.raises(ValueError, match=f"{cause}.*'Mass', 'mass'"):
            columns.choose(name)


def test_header_stays_text():
    header = '<img onerror=alert(1)>"); import os'
    assert list(read_text(f"{header}\n1\n2")) == [header]
