"""How long a play test has to go."""

import math

_SETTLING = 3  # seconds, most of them spent starting the workers


def time_left(elapsed: float, share: float) -> str:
    if elapsed < _SETTLING or not share:
        return ""
    seconds = elapsed * (1 - share) / share
    return f"about {5 * math.ceil(seconds / 5)} s left" if seconds <= 90 else f"about {round(seconds / 60):,} min left"
