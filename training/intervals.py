"""Means over papers, with their uncertainty."""

from collections.abc import Sequence

import numpy as np

RESAMPLES = 2000


def paired_gain(system: Sequence[float], reference: Sequence[float]) -> dict[str, float]:
    """The mean difference on the same papers, and its 95% interval by the bootstrap."""
    gains = np.array(system) - np.array(reference)
    means = np.random.default_rng(0).choice(gains, (RESAMPLES, len(gains))).mean(1)
    low, high = np.percentile(means, [2.5, 97.5])
    return {name: round(float(value), 2) for name, value in (("gain", gains.mean()), ("low", low), ("high", high))}


def compared(system: dict[str, list[float]], reference: dict[str, list[float]]) -> dict[str, dict[str, float]]:
    return {
        name: {"mean": round(float(np.mean(values)), 2), **paired_gain(values, reference[name])}
        for name, values in system.items()
    }
