"""Each call, run as printed, draws our curve."""

import shutil
import subprocess

import matplotlib.pyplot as plt
import numpy as np
import pytest

from kdeteach import samples
from kdeteach.estimate import kde
from kdeteach.translate import calls


@pytest.mark.parametrize("library", ["seaborn", "SciPy", "pandas", "statsmodels", "scikit-learn"])
@pytest.mark.parametrize(("unit", "h"), [(1, 0.426246), (1, 3), (1e-6, 2.141365e-6)])
def test_python_call_draws_our_curve(unit, h, library):
    data = samples.delivery_times * unit
    code = calls(data, h)[library]
    plt.switch_backend("agg")
    ax = plt.figure().gca()
    exec(code, {"data": data, "x": np.linspace(10, 65, 100) * unit})
    x, y = ax.lines[0].get_data()
    plt.close()
    assert np.abs(y - kde(x, data, h)).max() < 1e-4 * y.max()
    assert max(map(len, code.splitlines())) <= 62


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_r_call_draws_our_curve():
    data = samples.delivery_times
    script = (
        'data <- scan("stdin", quiet = TRUE); plot <- function(curve) cat(curve$x, curve$y); '
        + calls(data, 1.5)["R"]
    )
    run = subprocess.run(
        ["Rscript", "-e", script], input=" ".join(map(str, data)), text=True, capture_output=True, check=True
    )
    x, y = np.array(run.stdout.split(), float).reshape(2, -1)
    assert np.abs(y - kde(x, data, 1.5)).max() < 2e-3 * y.max()  # R bins the data


def test_data_without_spread_is_an_error():
    with pytest.raises(ValueError, match="without spread"):
        calls([2, 2], 1)
