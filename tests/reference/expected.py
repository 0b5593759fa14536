"""Results of naming experiments, rounded from runs of an independent implementation.

test_naming.py holds the program to them, and test_reference_models.py regenerates them. A structure
is the groups, features, shared and cross of a synthetic vocabulary.
"""

# A headline is the epochs of training, homogeneous boosts, heterogeneous boosts and mu.
BASELINE_HEADLINE = [3.21, 30.75, 27.95, 1.30]
SYNTHETIC_HEADLINES = [
    ("seip-extended", (4, 2, 1, 0), BASELINE_HEADLINE),
    ("seip-modified", (4, 2, 1, 0), [5.49, 36.98, 33.22, 1.44]),
    ("seip-extended", (4, 7, 1, 0), [2.02, 30.60, 30.17, 1.03]),
    ("seip-extended", (4, 7, 5, 0), [5.37, 31.24, 26.43, 2.01]),
    ("seip-extended", (12, 7, 5, 0), [5.75, 29.23, 25.13, 1.99]),
    ("seip-extended", (12, 7, 5, 1), [11.5, 35.42, 32.23, 1.92]),
    ("seip-modified", (12, 7, 5, 0), [8.57, 34.53, 29.77, 2.39]),
]

# The modified network's epochs by structure, or None where its learning does not stall.
STALLED_EPOCHS = [
    ((4, 7, 5, 0), 180),
    ((12, 7, 1, 0), 465),
    ((12, 7, 2, 0), None),
    ((12, 7, 5, 0), None),
]

# Interference at the baseline after further epochs: before a block, or between it and its retest.
AGES = [0, 10, 50, 100]
INTERFERENCE_BY_AGE = [2.8, 1.4, 0.26, 0.09]
RETEST_INTERFERENCE_BY_AGE = [4.6, 1.0, 0.10, 0.07]

# Oppenheim's 6 x 6 grid: boosts in each cycle, and the share of errors and omissions at noise 1.
GRID_BOOSTS = {"homogeneous": [40.9, 39.4, 38.3, 36.9], "heterogeneous": [40.4, 37.7, 35.4, 33.4]}
NOISY_GRID_FAILURES = {"homogeneous": 0.12, "heterogeneous": 0.11}

MCRAE_SETS = {
    "animals": ["donkey", "horse", "pig", "sheep"],
    "clothes": ["shirt", "skirt", "sweater", "dress"],
    "vehicles": ["car", "truck", "van", "bus"],
    "music": ["drum", "guitar", "piano", "saxophone"],
}
MCRAE_HEADLINE = [4.13, 28.14, 25.93, 1.29]
MCRAE_MODIFIED_EPOCHS = 1280
ALL_MCRAE_CROSS_ENTROPY_EPOCHS = 20
# By the kind of block that comes first, with six cycles and no familiarisation.
CARRIED_INTERFERENCE = [("homogeneous", 8.38), ("heterogeneous", -6.48)]
