"""Chapter 6's exercise: reflect the curve at a limit that stands anywhere."""

import numpy as np
from numpy.typing import ArrayLike

from ..estimate import kde
from ..numerics.checks import Floats
from ..plotting import Dots, Figure, Region, Slider
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from .adding import LIKELIEST, WHOLE
from .pictures import START_H, area_sentence, heights, over_the_right_one
from .slips import MORE, OTHERS

PRICES = np.array([2.1, 2.2, 2.5, 2.9, 3.6, 4.8])
ALONG_PRICES = np.sort([*np.linspace(-0.98, 9, 100), 1.999, 2.001])  # the jump at the limit is upright


def reflected_picture(yours: Function, right: Function) -> Figure:
    def folded(x: Floats, data: Floats, h: float, low: float) -> ArrayLike:
        return kde(x, data, h, bounds=(low, None))

    h = Slider("bandwidth h", 0.4, 1.2, value=START_H, step=0.2)
    marks = Region(below=2, label="impossible"), Dots(PRICES)
    return over_the_right_one(
        yours,
        folded,
        ALONG_PRICES,
        [PRICES, h, 2],
        marks,
        area=True,
        xlabel="fare",
        ylabel="density",
        ylim=(0, 0.9),
    )


MIRROR = "my_kde(mirror, data, h)"
reflection = Exercise(
    solution=f"""{WHOLE}

    def my_reflected(x, data, h, low):
        if x < low:
            return 0
        mirror = low - (x - low)
        return my_kde(x, data, h) + my_kde(mirror, data, h)
    """,
    hint="`x` lies `x - low` above the limit. Its mirror image lies just as far *below* the limit. "
    "Add the curve's heights at the two places.",
    praise="The leaked sand is back inside, wherever the limit stands.",
    cases=[
        (2.3, PRICES, 0.6, 2),
        (1.8, PRICES, 0.6, 2),
        (2, PRICES, 0.6, 2),
        (3, PRICES, 1.5, 2),
        (-1.3, OTHERS, 0.8, -1.5),
        (0.2, OTHERS + 1.3, 0.5, 0),
        (1.5, MORE, 1.2, 2.2),
    ],
    slips=[
        Slip("if x < low", "if False", "Your curve still has sand below the limit. Return 0 there."),
        Slip("if x < low", "if x <= low", "At `low` itself the curve is not 0. Compare with `<`."),
        Slip("if x < low", "if x < 0", "You cut the curve off at zero. The limit is `low`."),
        Slip("if x < low", "if x > low", "You keep the impossible side. Return 0 when `x` is *below* `low`."),
        Slip("low - (x - low)", "-x", "Your mirror stands at zero. Move it to `low`."),
        Slip(
            "low - (x - low)",
            "low - x",
            "`low - x` is a distance, and not a place. Start from `low`, and go that far.",
        ),
        Slip(
            "low - (x - low)",
            "x - 2 * low",
            "You shift `x`, where a mirror turns it round: `low - (x - low)`.",
        ),
        Slip(
            "low - (x - low)",
            "x",
            "You double the whole curve. Add only the sand from the mirror image of `x`.",
        ),
        Slip(
            "low - (x - low)",
            "x - low",
            "`x - low` is how far `x` lies above the limit. Go that far *below* `low`.",
        ),
        Slip(
            "low - (x - low)", "low", "You add the height at the limit. Add that at the mirror image of `x`."
        ),
        Slip(f" + {MIRROR}", "", "Nothing is folded back. Add the height at the mirror image of `x`."),
        Slip(f"+ {MIRROR}", f"- {MIRROR}", "You take the leaked sand away. Add it."),
        Slip("return my_kde(x, data, h)", "return 0", "You keep only the folded sand. Add the curve itself."),
        Slip(
            f"my_kde(x, data, h) + {MIRROR}",
            f"(my_kde(x, data, h) + {MIRROR}) / 2",
            "Half of the sand is lost. Add the two heights, and do not average. If you pooled the dots with "
            "their mirror images, $N$ has doubled, so multiply by 2.",
        ),
        Slip(
            f"my_kde(x, data, h) + {MIRROR}",
            "2 * my_kde(x, data + (2 * low - data), h)",
            "All your dots lie in one place: `+` adds arrays value by value. `np.concatenate` joins them.",
        ),
        *LIKELIEST,
    ],
    picture=reflected_picture,
    measure=lambda yours: area_sentence(heights(yours, ALONG_PRICES, PRICES, START_H, 2), ALONG_PRICES),
)
