"""Seeded properties: random tables read back exactly, and random input gives numbers or a clear error."""

import csv
import io
import random

import numpy as np

from kdeteach.tables import read_bytes

ROUNDS = 400
LABELS = ["Oslo", "New York", "São Paulo", "Smith, J", "a;b", "B12", "Site 4", "O'Neil", "2024-01-05"]
NAMES = ["mass", "Body mass", "Größe", "net price, €", "Q4", "CO2 (ppm)", "t"]


def random_table(rng):
    """The bytes of a table in a random style, and each numeric column's values, with None where missing."""
    separator = rng.choice([",", ";", "\t", "|", "  "])
    marks = str.maketrans(
        rng.choice([{",": ""}, {}, {",": "", ".": ","}, {",": ".", ".": ","}, {",": "\xa0"}])
    )
    size = rng.choice([3, 8, 40, 40, 1200])
    expected, columns = {}, []
    for name in rng.sample(NAMES, rng.randint(1, 4)):
        digits, scale, unit = rng.choice([1, 2, 4]), 10 ** rng.randint(0, 7), rng.choice(["", "", "%", " €"])
        values = [round(rng.gauss(0, scale), digits) for _ in range(size)]
        expected[name] = [None if n > 1 and rng.random() < 0.1 else value for n, value in enumerate(values)]
        cells = ["NA" if v is None else f"{v:,.{digits}f}".translate(marks) + unit for v in expected[name]]
        columns.append([name, *cells])
    if rng.random() < 0.6:
        columns.insert(rng.randint(0, len(columns)), ["label", *rng.choices(LABELS, k=size)])
    out = io.StringIO()
    end = rng.choice(["\n", "\r\n", "\r"])
    out.write(rng.choice(["", f"Survey of 2024{end}{end}", f"# made by hand, 3 times{end}"]))
    if separator == "  ":
        align = rng.choice([str.ljust, str.rjust])
        columns = [
            [align(cell, width) for cell in cells] for cells in columns for width in [max(map(len, cells))]
        ]
        out.writelines(separator.join(row) + end for row in zip(*columns, strict=True))
    else:
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        csv.writer(out, delimiter=separator, lineterminator=end, quoting=quoting).writerows(
            zip(*columns, strict=True)
        )
    out.write(rng.choice(["", f"{end}Source: the 2019 census{end}"]))
    return out.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])), expected


def test_random_tables_read_back_exactly():
    for seed in range(ROUNDS):
        raw, expected = random_table(random.Random(seed))
        columns = read_bytes(raw)
        found = {name: (list(values), columns.skipped[name]) for name, values in columns.items()}
        wanted = {
            name: ([v for v in cells if v is not None], cells.count(None)) for name, cells in expected.items()
        }
        assert found == wanted, seed


def junk(rng):
    if rng.random() < 0.2:
        return rng.choice([b"", b"PK\x03\x04", b"\xff\xfe"]) + rng.randbytes(rng.randint(0, 200))
    pieces = [
        *'0123,,;..\t  \n\n\n\r"#|-e%()[]=$x²٣−\xa0\x0c',
        "NA",
        "Total",
        "2019",
        "234",
        "sep=",
        "\n1",
        "kg",
    ]
    return "".join(rng.choices(pieces, k=rng.randint(0, 40))).encode()


def test_random_bytes_give_numbers_or_a_clear_error():
    for seed in range(10 * ROUNDS):
        try:
            columns = read_bytes(junk(random.Random(seed)))
            for name, values in columns.items():
                assert np.isfinite(values).all() and columns.skipped[name] >= 0, seed
        except ValueError as error:
            # Ours are whole sentences. Python's own, such as float's, are not.
            assert str(error)[0].isupper() and str(error).endswith(".") and "\n" not in str(error), seed
