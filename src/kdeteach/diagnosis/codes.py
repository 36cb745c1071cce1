"""Values that stand for "missing", such as -999: they look like a code, and stand apart from the rest."""

import numpy as np

from ..numerics.checks import Floats
from .ties import tally

_NINES = [10.0**digits - 1 for digits in range(3, 11)]  # 999, 9999, ...
#: Values that hardly ever occur by chance, so that one alone can be told from the data.
STRIKING = [*_NINES, *(-nines for nines in _NINES)]
STRIKING += [-99, 999.9, 9999.9, -99.9, -999.9, -99.99, -999.99, -9999.9]
#: Codes that are ordinary numbers too: surveys' "refused" and "don't know", and the ends of 16-bit integers.
MODEST = [9, 77, 88, 97, 98, 99, 99.9, 99.99, 777, 888, 8888, 32767, 65535]
MODEST += [nines - less for nines in _NINES for less in (1, 2)]
MODEST += [*range(-9, 0), -66, -77, -88, -97, -98, -666, -777, -888, -997, -998, -8888, -9998, -32768]
#: How many of the nearest different values show how the data is spaced around a code.
NEIGHBOURS = 10


def find_codes(values: Floats) -> list[float]:
    """The likely codes among sorted values."""
    counts = {}
    for code in STRIKING + MODEST:
        slack = 1e-7 * abs(code) * (code != round(code))  # 999.9 may have been stored as a float32
        first, last = values.searchsorted(code - slack), values.searchsorted(code + slack, "right")
        if last - first >= (1 if code in STRIKING else 2):
            counts[float(values[first])] = int(last - first)
    plain = values[~np.isin(values, list(counts))] if counts else values
    if not counts or not plain.size:
        return []
    distinct, times = tally(plain)
    quartiles = plain[plain.size * 3 // 4] - plain[plain.size // 4]
    # A 97 beside 96 is data, and then so is the 98 beside it. So the values nearest to the rest go first.
    codes = []
    for code in sorted(counts, key=lambda code: abs(code - plain[plain.size // 2])):
        nearest = np.sort(np.argsort(np.abs(distinct - code), kind="stable")[: NEIGHBOURS + 1])
        if _stands_apart(code, counts[code], distinct[nearest], times[nearest], plain, quartiles):
            codes.append(code)
        else:
            place = distinct.searchsorted(code)
            distinct, times = np.insert(distinct, place, code), np.insert(times, place, counts[code])
    return sorted(codes)


def _stands_apart(
    code: float, count: int, near: Floats, times: Floats, plain: Floats, quartiles: float
) -> bool:
    """Whether a sign or a gap parts the code from the values `near` it, which come so many `times`."""
    distances, steps = np.abs(near - code), np.diff(near)
    gap = distances.min()
    if steps.size == 0:  # all else is one value, which gives no scale: -1 and 1 are two labels
        return bool(abs(code) >= 99 and gap > abs(code) / 2)
    if code < 0 <= plain[0]:
        # Whole numbers may run on through 0 to -1, and skip a step or two where they have thinned out.
        beside = times[distances.argmin()]
        thin = count < 4 and beside < 5 and quartiles < 20 and steps.min() >= 1
        runs_on = gap <= 4 and (thin or np.isclose(gap, np.median(steps)) or gap == steps.min() == 1)
        return bool(not runs_on or near.size > 4 and count > 3 * beside + 5)
    if count == 1 or plain.size < 5:
        return bool(gap > 3 * (plain[-1] - plain[0]))
    if code == 9 and code < plain[-1] or np.mean(near % 10 == 9) > 0.5 and 0 < code < 3 * plain[-1]:
        return False  # one of the small numbers, or a price like the others
    steps = steps[(near[:-1] > code) | (near[1:] < code)]  # without the one across the code
    # A scale has a few even steps, as ratings from 1 to 7 have before a 9.
    is_scale = near.size <= NEIGHBOURS and steps.size > 2 and np.ptp(steps) == 0
    lonely = steps.size > 0 and gap >= steps.max() * (2 if is_scale else 3 if count > 5 else 5)
    # In a thin tail every value has room around it, but only a code is repeated there.
    room = quartiles * (0.25 if count > 5 or code in STRIKING else 1)
    repeated = count >= 2 * np.median(times) and gap >= max(room, 4 * steps.min(initial=gap))
    return bool(lonely or repeated)
