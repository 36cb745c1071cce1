"""What the lab says of Seattle's daily highs, and what its two checklists let through."""

import re

import numpy as np
import pytest
from scipy.signal import find_peaks
from scipy.stats import gaussian_kde
from vega_datasets import local_data

from kdeteach import Figure, Histogram, Sum, scott, sheather_jones
from kdeteach.exercises import lab, lab_report
from kdeteach.exercises.lab_report import caption_faults, figure_faults, lab_caption

NAME = "lab"
weather = local_data.seattle_weather()
celsius = weather.temp_max
highs = (celsius * 9 / 5 + 32).round()
warm = weather.date.dt.month.between(5, 9)
x = np.linspace(20, 105, 1701)


def curve(data, h):
    return gaussian_kde(data, h / data.std())(x)


def tops(data, h):
    return x[find_peaks(curve(data, h))[0]].round().tolist()


def figure(h=3, width=3):
    marks = Histogram(lab.HIGHS, width, start=0.5), Sum(lab.HIGHS, h)
    return Figure(marks, alt="Highs.", xlabel="daily high (deg F)", ylabel="density")


def test_the_page_and_the_exercises_hold_the_same_days_as_pandas(names):
    assert names.highs.tolist() == lab.HIGHS.tolist() == highs.tolist()
    assert names.warm.tolist() == lab.WARM_MONTHS.tolist() == warm.tolist()
    assert len(highs) == 1461 and weather.date.dt.year.unique().tolist() == [2012, 2013, 2014, 2015]


def test_the_times_add_up_to_90_minutes(text):
    assert sum(map(int, re.findall(r"\*(\d+) minutes\.\*", text))) == 90


def test_the_values_are_whole_degrees_fahrenheit(chapter, text):
    values = np.sort(celsius.unique())
    assert values[0] == -1.6 and "−1.6 °C" in text
    assert ", ".join(f"{value:.1f}" for value in values[(values >= 10) & (values < 13)]) in text
    assert f"{np.diff(values).mean():.2f}" == f"{5 / 9:.2f}" == "0.56"
    assert (celsius == 11.1).sum() >= 24 and not (celsius == 11.2).any()
    assert "furthest from whole: 0.12" in chapter(NAME).printed


def test_the_automatic_bars_catch_three_values_or_four():
    edges = np.histogram_bin_edges(celsius, "auto")
    assert (edges[1] - edges[0]) * 9 / 5 == pytest.approx(3.5, abs=0.05)
    assert set(np.histogram(celsius.unique(), edges)[0]) == {3, 4}


def test_the_peaks_at_each_h(text):
    h = gaussian_kde(highs).factor * highs.std()
    assert f"$h$ is {h:.1f} °F" in text
    assert [len(tops(highs, each)) for each in (h / 2, 1.5, 2, 3, h)] == [3, 3, 2, 1, 1]
    assert tops(highs, 2) == [53, lab.SECOND_PEAK]
    assert {tops(highs, each)[0] for each in (1.5, 2, 2.5)} == {53} and 53 <= tops(highs, 3)[0] <= 54
    between = (x > 53) & (x < 69)
    assert round(x[between][curve(highs, 2)[between].argmin()]) == lab.DIP


def test_the_dip_is_not_shown(text):
    peak, dip = highs.between(67, 70).sum(), highs.between(63, 66).sum()
    assert f"holds {peak} days, and the one on the dip holds {dip}" in text
    drop, luck = peak - dip, np.sqrt(peak + dip)
    assert f"A drop of {drop} is well within luck, which is about {luck:.0f}" in text
    assert f"drop is {drop} days, where luck alone gives about {luck:.0f}" in lab.lab_evidence.praise
    assert lab.lab_evidence.wanted[0] == pytest.approx(drop / luck)


def test_each_part_of_the_year_is_one_hill_and_the_parts_add_up():
    assert tops(highs[~warm], 3) == [52] and tops(highs[warm], 3) == [71]
    parts = [lab.lab_part.right(x, lab.HIGHS, chosen, 3) for chosen in (lab.WARM_MONTHS, ~lab.WARM_MONTHS)]
    assert sum(parts) == pytest.approx(curve(highs, 3), abs=1e-9)
    assert warm[highs.between(68, 72)].mean() > 0.8


def test_the_answers_to_the_reviewer(text):
    at_random = abs(np.subtract.outer(highs.to_numpy(), highs.to_numpy())).mean()
    assert f"by {highs.diff().abs().mean():.0f} °F on average" in text and f"by {at_random:.0f}." in text
    means = highs.groupby(weather.date.dt.year).mean()
    assert means.is_monotonic_increasing
    assert f"from {means[2012]:.1f} °F in 2012 to {means[2015]:.1f} in 2015" in text
    assert f"{highs.between(60, 69).sum()} of the 1,461 days" in text
    assert 50 <= highs.mode().item() <= 54


def test_the_range_of_h_runs_from_half_of_scotts_to_where_the_top_sinks_a_tenth():
    assert pytest.approx(scott(highs) / 2, abs=0.05) == lab_report.NARROWEST_H
    sunk = curve(highs, lab_report.WIDEST_H).max() / curve(highs, lab_report.NARROWEST_H).max()
    assert sunk == pytest.approx(0.9, abs=0.01)


@pytest.mark.parametrize("h", [1.5, scott(highs) / 2, 2, sheather_jones(highs), scott(highs), 4, 5])
@pytest.mark.parametrize("width", [1, 2, 5])
def test_every_defensible_figure_passes(h, width):
    assert list(figure_faults(figure(h, width))) == []


def test_automatic_bars_and_other_data_are_named():
    axes = dict(alt="Highs.", xlabel="°F", ylabel="density")
    automatic = Figure(Histogram(lab.HIGHS), Sum(lab.HIGHS, 3), **axes)
    assert list(figure_faults(automatic)) == [lab_report.UNEVEN_BARS]
    in_celsius = Figure(Histogram(lab.CELSIUS), Sum(lab.CELSIUS, 3), **axes)
    assert {lab_report.NO_CURVE, lab_report.NO_BARS} <= set(figure_faults(in_celsius))


def test_a_caption_is_told_everything_that_it_lacks():
    assert len(list(caption_faults("A nice picture.", 2.3))) == len(lab_report.FACTS) + 2
    assert list(caption_faults(lab_caption.right(2.3) * 4, 2.3)) == [lab_report.TOO_LONG]
    assert "one string" in next(caption_faults(("Seattle", "NOAA"), 2.3))


def test_the_caption_stands_under_the_readers_own_figure_with_its_h():
    names = {"my_figure": lambda data: figure(h=4)}
    exec(lab_caption.solution, names)
    shown = repr(lab_caption.mark(names).figure)
    assert "h = 4," in shown and "h = 4.0 °F" in shown and "ours" not in shown
    del names["my_figure"]
    assert "This figure is ours" in repr(lab_caption.mark(names).figure)
