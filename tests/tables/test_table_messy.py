"""Seeded messy tables: the result is the planted values or a message, and every row is accounted for."""

import csv
import io
import random
import re
import statistics

from kdeteach.tables import read_text

NAMES = [["height", "weight", "age"], ["Body mass", "CO2 (ppm)", "Q4"], ["2021", "2022", "2023"]]
NAMES += [["5 mg", "10 mg", "20 mg"], ["24h", "48h", "72h"]]
LABELS = [
    "Ann",
    "Max",
    "Page",
    "Total Recall",
    "SD",
    "N",
    "#fun",
    "New York",
    "Smith, J",
    "B12",
    "Mean Girls",
]
TITLES = ["Results", "Survey of 2024", "Site 3, north", "# run 7, 12", "Trial 7: heights", "Report, 2024"]
NOTES = ["Source: Census, 2019", "Page 1 of 1", "Collected on 3 May, 2024", "* measured 2 times", "n = 12"]
GAPS = ["", "NA", "-", "<0.1", ">100", "sick", "see note 2"]
SUMMARIES = {"Total": sum, "Mean": statistics.mean, "Max": max, "SD": statistics.stdev}


def messy_table(rng):
    """The text, the header to ask for, the planted values, and the lines of the header and of the values."""
    separator, mark = rng.choice(",;\t|"), rng.choice(".,")
    # Outside a file with semicolons, whole numbers such as 9.823 are decimals by definition.
    thousands = rng.choice(["", "", " ", "," if mark == "." else "." * (separator == ";")])
    marks, labels = str.maketrans({".": mark, ",": thousands}), rng.sample(LABELS, 4)
    names = rng.choice(NAMES)[: rng.randint(1, 3)]
    formats = [(rng.choice([0, 1, 2, 3]), 10 ** rng.randint(1, 4)) for _ in names]
    labelled = rng.random() < 0.8 or names[0][0].isdigit()
    header, wanted = [rng.choice(["name", "Plant", "Who"])] * labelled + names, rng.randrange(len(names))
    lines, planted, used = [], [], []

    def write(cells):
        csv.writer(out := io.StringIO(), delimiter=separator).writerow(cells)
        lines.append(out.getvalue().rstrip("\r\n"))

    def written(numbers):
        return [f"{n:,.{digits}f}".translate(marks) for n, (digits, _) in zip(numbers, formats, strict=True)]

    for title in rng.sample(TITLES, rng.choice([0, 0, 1, 2])):
        lines += [title, ""][: rng.randint(1, 2)]
    write(header)
    header_line, rows = len(lines), []
    summaries = rng.sample(list(SUMMARIES), rng.choice([0, 0, 1, 3])) * labelled
    subtotals = labelled and rng.random() < 0.2
    for group in range(rng.choice([1, 1, 2, 3])):
        if group:
            lines.append("")
            if rng.random() < 0.3:
                write(header)
            elif rng.random() < 0.3 and labelled:
                lines.append(f"Group {group + 1}")
        start = len(rows)
        for n in range(rng.choice([3, 6, 20, 150])):
            numbers = [round(rng.lognormvariate(0, 0.4) * scale, digits) for digits, scale in formats]
            cells = written(numbers)
            if n > 2 and not summaries and not subtotals and rng.random() < 0.15:
                cells[wanted] = rng.choice(GAPS)
            else:
                rows.append(numbers)
                planted.append(numbers[wanted])
                used.append(len(lines) + 1)
            ending = rng.choices([cells, cells[: wanted + 1], [*cells, "redo"]], [20, 1, labelled])[0]
            write([rng.choice(labels)] * labelled + (cells if summaries or subtotals or n < 2 else ending))
        if subtotals:
            write(["Subtotal", *written(map(sum, zip(*rows[start:], strict=True)))])
    for name in summaries:
        write([name, *written(map(SUMMARIES[name], zip(*rows, strict=True)))])
    lines += rng.choice([[], ["", rng.choice(NOTES)]])
    return rng.choice(["\n", "\r\n"]).join(lines), names[wanted], planted, header_line, used


def test_messy_tables_give_the_planted_values_or_a_message():
    asked, rounds = 0, 600
    for seed in range(rounds):
        text, name, planted, header_line, used = messy_table(random.Random(seed))
        try:
            columns = read_text(text)
            values, left_out = columns[columns.choose(name)], columns.left_out[name]
        except ValueError:
            asked += 1
            continue
        assert values.tolist() == planted, seed
        lines = dict(enumerate(text.splitlines(), 1))
        with_digits = {number for number, line in lines.items() if re.search(r"\d", line)}
        listed = [row.line for row in left_out if row.line in with_digits]
        assert sorted([*used, *listed]) == sorted(with_digits - {header_line}), seed
        assert all(row.text == lines[row.line] and row.why for row in left_out), seed
    assert asked < 0.2 * rounds  # or a reader that only ever asked would pass
