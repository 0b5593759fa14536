"""Vocabularies, as arrays of words by features, and sets, as rows of word numbers."""

import csv

import numpy as np


def synthetic(groups, features, shared, cross):
    """Four words a group, numbered group by group."""
    words = np.eye(4 * groups)
    of_group = np.eye(groups).repeat(4, axis=0).repeat(shared, axis=1)
    of_word = words.repeat(features - shared - cross, axis=1)
    return np.hstack([np.ones((len(words), cross)), of_group, of_word])


def grid(size):
    """Each word has the feature of its row and that of its column. Numbered row by row."""
    row, column = np.divmod(np.arange(size * size), size)
    return np.hstack([np.eye(size)[row], np.eye(size)[column]])


def mcrae(path, first_words, others=False):
    """Production frequencies. Of a pair that the norms list twice, the first counts."""
    norms = {word: {} for word in first_words}
    with open(path, encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if others or row["Concept"] in norms:
                listed = norms.setdefault(row["Concept"], {})
                listed.setdefault(row["Feature"], float(row["Prod_Freq"]))
    features = sorted(set().union(*norms.values()))
    return np.array([[listed.get(name, 0) for name in features] for listed in norms.values()])


def consecutive_sets(count, size=4):
    return np.arange(count * size).reshape(count, size)


def diagonals(square):
    """Sets that take one word from each row and each column."""
    rows = np.arange(len(square))
    return np.array([square[rows, (rows + shift) % len(square)] for shift in rows])


def random_mixed_set(sets, participants, rng):
    """For each participant, a set of the same size whose words all come from different sets."""
    count, size = sets.shape
    sources = rng.random((participants, count)).argsort(axis=1)[:, :size]
    return sets[sources, rng.integers(size, size=sources.shape)]
