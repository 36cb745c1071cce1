"""The same Gaussian curve, in the words of six other libraries."""

from numpy.typing import ArrayLike

from .numerics.checks import as_data, as_h


def calls(data: ArrayLike, h: float) -> dict[str, str]:
    """For each library, the code that draws the Gaussian curve of `data` with this h.

    The code uses the names `data` and `x`, both NumPy arrays in Python. Numbers have five digits.
    """
    data, h = as_data(data), as_h(h)
    if data.min() == data.max():
        raise ValueError(
            f"Every value is {data[0]:g}, and seaborn, SciPy and pandas draw no curve for data "
            "without spread. Use kde(x, data, h)."
        )
    # Three of them take h as a multiple of the standard deviation.
    factor = f"{h / data.std(ddof=1):.5g}"
    width = f"{h:.5g}"
    plt = "import matplotlib.pyplot as plt"
    lines = {
        "seaborn": ["import seaborn as sns", f"sns.kdeplot(x=data, bw_method={factor})"],
        "SciPy": [
            plt,
            "from scipy.stats import gaussian_kde",
            f"plt.plot(x, gaussian_kde(data, bw_method={factor})(x))",
        ],
        "pandas": ["import pandas as pd", f"pd.Series(data).plot.kde(bw_method={factor}, ind=x)"],
        "statsmodels": [
            plt,
            "from statsmodels.nonparametric.kde import KDEUnivariate",
            f"model = KDEUnivariate(data).fit(bw={width}, fft=False)",
            "plt.plot(x, model.evaluate(x))",
        ],
        "scikit-learn": [
            plt,
            "import numpy as np",
            "from sklearn.neighbors import KernelDensity",
            f"model = KernelDensity(bandwidth={width})",
            "model.fit(data[:, None])",
            "plt.plot(x, np.exp(model.score_samples(x[:, None])))",
        ],
        "R": [f"plot(density(data, bw = {width}))"],
    }
    return {library: "\n".join(code) for library, code in lines.items()}
