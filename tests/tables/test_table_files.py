"""Encodings, workbooks, limits and bad files."""

import datetime
import gzip
import io
import os
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from kdeteach.tables import FILE_LIMIT, read, read_bytes, read_columns


def workbook(formats=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell, number_format in formats:
            sheet[cell].number_format = number_format
    book.save(file := io.BytesIO())
    return file.getvalue()


def edited(raw, old, new):
    with zipfile.ZipFile(io.BytesIO(raw)) as source, zipfile.ZipFile(file := io.BytesIO(), "w", 8) as target:
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


def zipped(*names):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "<a/>")
    return file.getvalue()


def lists(columns):
    return {name: list(values) for name, values in columns.items()}


SMALL = workbook(Data=[["x"], [1], [2]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["Größe", "Côte (€)", "µg", "Año", "°C", "x"])
@pytest.mark.parametrize("end", ["", "\r\n", "\n"])
def test_encodings_give_the_same_table(tmp_path, encoding, name, end):
    (path := tmp_path / "data.csv").write_bytes(f"{name};b\r\n1\xa0234,5;2\r\n3;4{end}".encode(encoding))
    assert lists(read_columns(path)) == {name: [1234.5, 3], "b": [2, 4]}


@pytest.mark.parametrize("encoding", ["cp1251", "shift_jis", "gbk", "koi8_r"])
def test_other_code_pages_keep_their_numbers(encoding):
    assert list(lists(read_bytes("Имя;Масса\nЯн;1,5\nЛев;2\n".encode(encoding))).values()) == [[1.5, 2]]


def test_workbook_with_title_dates_text_numbers_and_total():
    day = datetime.datetime(2024, 1, 5)
    rows = [["Trial 7"], [], ["name", "day", "ok", "x", "y"], ["a", day, True, 1.234, "1,5"]]
    rows += [["b", day, False, 987, 2.345], ["c", day, True, "#DIV/0!", "3"], ["Total", None, None, 988, 6]]
    columns = read_bytes(workbook(Data=rows))
    assert lists(columns) == {"x": [1.234, 987], "y": [1.5, 2.345, 3]}
    assert columns.skipped == {"x": 2, "y": 1}


def test_workbook_percentages_read_as_shown():
    raw = workbook([("A2", "0.0%"), ("A3", "0%"), ("B2", '0"%"')], Data=[["x", "y"], [0.07, 7], [1, 8]])
    assert lists(read_bytes(raw)) == {"x": [7, 100], "y": [7, 8]}


def test_every_sheet_is_read():
    raw = workbook(Notes=[["About"]], May=[["x", "y"], [1, 2], [3, 4]], June=[["x"], [5], [6]])
    assert lists(read_bytes(raw)) == {"x (May)": [1, 3], "y": [2, 4], "x (June)": [5, 6]}


@pytest.mark.parametrize("claim", [b"A1:A1", b"A1:XFD1048576"])
def test_workbook_that_claims_another_size_is_read_whole(claim):
    assert lists(read_bytes(edited(SMALL, b"A1:A3", claim))) == {"x": [1, 2]}


def test_formatting_far_from_the_data_takes_no_room():
    raw = workbook([("Z1048576", "0.0")], Data=[["x"], *([n + 0.5] for n in range(30))])
    columns = read_bytes(raw, limit=10**6)
    assert (len(columns["x"]), columns.left_out["x"]) == (30, [])


def test_a_workbooks_rows_keep_their_numbers():
    rows = [[], ["Trial 7"], ["name", "x"], ["a", 1.5], [], ["b", "<0.1"], ["c", 2.5], ["Total", 4]]
    left_out = read_bytes(workbook(Data=rows)).left_out["x"]
    assert [row[:2] for row in left_out] == [(2, "Trial 7"), (6, "b | <0.1"), (8, "Total | 4")]


def test_a_workbook_of_one_row_is_one_column():
    assert lists(read_bytes(workbook(Data=[["x", 1.5, 2.5, 7]]))) == {"x": [1.5, 2.5, 7]}


@pytest.mark.parametrize(
    "text, encoding, name, expected",
    [
        (
            "地点,気温\n東京都,3.5\n札幌市,−2.5\n大阪府,4.0\n名古屋,2.5\n",
            "shift_jis",
            "気温",
            [3.5, -2.5, 4, 2.5],
        ),
        ("Фамилия участника;Рост\nПервый;170\nВторой;165\nТретий;181\n", "cp1251", "Рост", [170, 165, 181]),
        ("姓名,身高,体重\n张三,170,65\n李四,165,55\n", "gbk", "身高", [170, 165]),
        ("item,price\n" + "pen,£1.50\n" * 300, "cp1252", "price", [1.5] * 300),
        ("Größe;b\n12 µg;2\n3 µg;4\n", "cp1252", "Größe", [12, 3]),
        ("a,x\n" + "b,1\n" * 100_000 + "é,−2\n", "utf-8", "x", [1] * 100_000 + [-2]),
    ],
    ids=lambda value: value if value in ("shift_jis", "cp1251", "gbk", "cp1252", "utf-8") else "",
)
def test_a_code_page_is_told_from_its_letters(text, encoding, name, expected):
    assert list(read_bytes(text.encode(encoding))[name]) == expected


def test_a_garbled_cell_is_listed_and_never_another_number():
    columns = read_bytes("n;x\na;93,5\nb;2\xa0410,5\nc;75,5\n".encode("mac_roman"))
    assert (list(columns["x"]), [row.line for row in columns.left_out["x"]]) == ([93.5, 75.5], [3])


BAD = {
    "empty": (b"", "no column of numbers"),
    "binary": (bytes(range(256)) * 4, "binary"),
    "old or encrypted": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), r"\.xls .*password"),
    "cut short": (SMALL[:2000], "damaged"),
    "broken XML": (edited(SMALL, b"</sheetData>", b"<"), "damaged"),
    "web page": (b"<html><table><tr><td>1</td></tr></table>", "HTML"),
    "too long": (b"1\n" * 500_001, "limit of 1 MB"),
    "unpacks too far": (edited(SMALL, b"</sheetData>", b" " * 10**6 + b"</sheetData>"), "unpacks"),
    "PDF": (b"%PDF-1.7\n1 0 obj\n2\n3\n", "PDF"),
    "Word": (zipped("[Content_Types].xml", "word/document.xml"), "Word"),
    "Parquet": (b"PAR1\x15\x04\x15\x20" + bytes(50) + b"PAR1", "Parquet"),
    "gzip": (gzip.compress(b"x\n1\n2\n"), "gzip"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(50), "image/png"),
    "garbled": ("nom;prix\na;1\xa0693,5\nb;2\xa0410,5\n".encode("mac_roman"), "garbled.*UTF-8"),
    "row far down": (edited(SMALL, b'<row r="3"', b'<row r="2000000000"'), "spans"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_file_gets_one_line_that_names_the_cause(case):
    raw, cause = BAD[case]
    with pytest.raises(ValueError, match=cause) as error:
        read_bytes(raw, limit=10**6)
    assert "\n" not in str(error.value)


def test_missing_file_and_folder_are_os_errors(tmp_path):
    with pytest.raises(FileNotFoundError, match="lost.csv.*Give the path"):
        read_columns(tmp_path / "lost.csv")
    with pytest.raises(OSError, match="Give the path"):
        read_columns(tmp_path)


def test_file_past_the_limit_is_refused(tmp_path):
    with open(path := tmp_path / "huge.csv", "wb") as file:
        file.truncate(FILE_LIMIT + 1)
    with pytest.raises(ValueError, match="limit of 500 MB"):
        read_columns(path)


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="needs an endless device")
def test_endless_device_is_refused(monkeypatch):
    monkeypatch.setattr(read, "FILE_LIMIT", 10**6)
    with pytest.raises(ValueError, match="limit of 1 MB"):
        read_columns("/dev/zero")


def test_import_leaves_the_file_libraries_for_later():
    code = "import sys, kdeteach.tables; sys.exit(bool({'openpyxl', 'chardet'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
