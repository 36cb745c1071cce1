"""Two searches for h. Each gives None if it reaches an h at which it is told to give up."""

import math
from collections.abc import Callable

#: The root is found once a step shrinks h by less than this share.
SETTLED = 1e-9
#: A score is tried at this many values of h in each factor of ten, before the search closes in.
STEPS_PER_DECADE = 24
#: It closes in to this share of one such step.
CLOSE_ENOUGH = 1e-5


def largest_root(
    suggested: Callable[[float], float], start: float, give_up: Callable[[float], bool]
) -> float | None:
    """The largest h for which suggested(h) = h. A wider h must always suggest a wider h."""
    h = start
    while suggested(h) > h:
        h *= 2
    # From above, following the suggestions never skips a root.
    while True:
        previous, h = h, suggested(h)
        if give_up(h):
            return None
        if h > previous * (1 - SETTLED):
            return h


def lowest_score(
    score: Callable[[float], float], start: float, give_up: Callable[[float], bool]
) -> float | None:
    """The best h from start / 10 to start. While the best is at an end, the range is widened there."""

    def h_at(step: float) -> float:
        return start * math.pow(10, step / STEPS_PER_DECADE)

    scores = {step: score(h_at(step)) for step in range(-STEPS_PER_DECADE, 1)}
    while True:
        best = min(scores, key=lambda step: scores[step])
        if min(scores) < best < max(scores):
            return h_at(_golden_section(lambda step: score(h_at(step)), best - 1, best + 1))
        if give_up(h_at(best)):
            return None
        beyond = best - 1 if best == min(scores) else best + 1
        scores[beyond] = score(h_at(beyond))


def _golden_section(f: Callable[[float], float], behind: float, ahead: float) -> float:
    """Where f is lowest between two ends. The best place so far is always nearer the end called ahead."""
    golden = (math.sqrt(5) - 1) / 2
    best = behind + golden * (ahead - behind)
    least = f(best)
    while abs(ahead - behind) > CLOSE_ENOUGH:
        trial = ahead - golden * (ahead - behind)
        if (value := f(trial)) < least:
            ahead, best, least = best, trial, value
        else:
            behind, ahead = ahead, trial
    return best
