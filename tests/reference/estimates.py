"""Comparing simulated results within their sampling error."""

from typing import NamedTuple

import numpy as np

# Chance takes a true value this far about once in 16,000 comparisons.
STANDARD_ERRORS = 4
RESAMPLES = 100


class Estimate(NamedTuple):
    value: np.ndarray
    standard_error: np.ndarray
    participants: int

    def assert_matches(self, other, participants, rounded_to=0):
        """`other` is the same statistic from a separate sample of so many participants."""
        error_of_difference = self.standard_error * np.sqrt(1 + self.participants / participants)
        tolerance = STANDARD_ERRORS * error_of_difference + np.divide(rounded_to, 2)
        assert np.all(np.abs(self.value - other) <= tolerance), (
            f"the reference gives {self.value}, which is not within {tolerance} of {other}"
        )


def mean_of(samples):
    """The mean over the first axis, which is participants."""
    count = len(samples)
    return Estimate(samples.mean(axis=0), samples.std(axis=0, ddof=1) / np.sqrt(count), count)


def bootstrap(statistic, *samples):
    """For a statistic that is not a mean. The samples' first axes are the same participants."""
    count = len(samples[0])
    resamples = np.random.default_rng(0).integers(count, size=(RESAMPLES, count))
    values = [statistic(*(sample[chosen] for sample in samples)) for chosen in resamples]
    return Estimate(statistic(*samples), np.std(values, axis=0, ddof=1), count)
