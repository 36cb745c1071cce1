import io
import json
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from kdeteach import check, samples
from kdeteach.cli import main
from kdeteach.tables import FILE_LIMIT

rng = np.random.default_rng(0)


@pytest.fixture
def command(capsys):
    return lambda *words: (main(["check", *map(str, words)]), *capsys.readouterr())


@pytest.fixture
def table(tmp_path):
    frame = pd.DataFrame({"Wait": samples.waiting_times, "Delivery": samples.delivery_times})
    frame.loc[3, "Wait"] = None
    frame.to_csv(tmp_path / "table.csv", sep=";", decimal=",", index=False)
    return tmp_path / "table.csv"


def test_a_report_counts_names_and_says_when_all_is_well():
    report = check(pd.Series([*samples.delivery_times, None], name="minutes"))
    assert (report.used, report.skipped, report.findings) == (1000, 1, [])
    assert "'minutes'" in str(report) and "No finding" in str(report)


@pytest.mark.parametrize(
    "data",
    [
        [5],
        [0.1] * 50,
        [0] * 9 + [4],
        [1, 2],
        rng.integers(1, 6, 500),
        np.r_[rng.normal(size=5000), 1e9],
        rng.normal(size=500) * 1e-12,
        rng.normal(size=500) * 1e-3 + 1e9,
        rng.standard_cauchy(50_000),
        rng.beta(0.5, 0.5, 300) * 100,
    ],
)
def test_awkward_data_gives_a_whole_report(data, tmp_path):
    check(data).save(tmp_path / "report.html")
    assert '<figure class="kde-figure">' in (tmp_path / "report.html").read_text()


def test_the_figure_marks_the_rules_and_the_leak():
    figure = check(samples.waiting_times).figure
    assert "area 0.088" in repr(figure) and "Sheather-Jones" in figure.html(still=False)


def test_the_command_prints_json_for_a_column_in_any_case(command, table):
    status, out, _ = command(table, "--column", "wAIT", "--min", 0, "--json")
    report, values = json.loads(out), np.delete(samples.waiting_times, 3)
    assert (status, report["column"], report["used"], report["skipped"]) == (0, "Wait", 999, 1)
    wanted = [values.min(), values.max(), values.mean(), values.std(ddof=1) * 999**-0.2]
    assert [report[key] for key in ("min", "max", "mean", "h")] == pytest.approx(wanted)
    assert [found["kind"] for found in report["findings"]] == ["leak"]


def test_the_command_reads_standard_input(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"1,5\n2,25\n3,75\n")))
    assert "3 values used, 0 skipped, from 1.5 to 3.75" in command("-")[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "'Wait', 'Delivery'"),
        (["--column", "age"], "No numeric column is called 'age'"),
        (["--column", "wait", "--max", -1], "All 999 values lie outside the bounds"),
        (["--column", "wait", "--min", 2, "--max", 1], "lower one first"),
        (["--column", "wait", "--html", "/no/such/folder/a.html"], "No such file"),
    ],
)
def test_bad_input_exits_2_with_one_line(command, table, options, cause):
    status, out, error = command(table, *options)
    assert (status, out, error.count("\n")) == (2, "", 1) and cause in error


def test_the_report_never_overwrites_the_data(command, table):
    before = table.read_bytes()
    assert command(table, "--column", "wait", "--html", table)[0] == 2
    assert table.read_bytes() == before


def test_a_file_past_the_limit_is_refused(command, tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(FILE_LIMIT + 1)
    assert "500 MB" in command(tmp_path / "big.csv")[2]


@pytest.mark.parametrize("header", ['"); import os', "'] + [1/0] + ['", "a\\", "\x1b[2J"])
def test_the_printed_code_runs_and_a_header_stays_text_in_it(command, tmp_path, header):
    file = tmp_path / 'it\'s "mine".csv'
    pd.DataFrame({"name": "x", header: samples.waiting_times}).to_csv(file, index=False)
    out, names = command(file)[1], {}
    exec(out.split("picture:\n")[1], names)
    plt.close("all")
    assert names["data"] == pytest.approx(samples.waiting_times)
    assert "os" not in names and "\x1b" not in out
