"""The NumPy models in reference/ regenerate the values to which other tests hold the program."""

from pathlib import Path

import numpy as np
import pytest
from conftest import shared_file
from reference import expected, habituation, naming, vocabularies
from reference.estimates import bootstrap, mean_of

# The fewest participants behind a row of naming values; also assumed where no number is known.
QUOTED_PARTICIPANTS = 500
QUOTED_INFANTS = 40_000

FOUR_SETS = vocabularies.consecutive_sets(4)
LATIN_SETS = FOUR_SETS.T
GRID_ROWS = vocabularies.consecutive_sets(6, size=6)
GRID_SETS = {"homogeneous": GRID_ROWS, "heterogeneous": vocabularies.diagonals(GRID_ROWS)}

FAMILIAR_ITEMS = np.array([[1.0, 1, 0, 0], [0, 1, 1, 0]])
TEST_ITEMS = {"C": [1.0, 1, 0, 0], "U": [1.0, 0, 1, 0], "N": [1.0, 0, 0, 1]}


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def assert_quoted(estimate, quoted, rounded_to):
    estimate.assert_matches(quoted, QUOTED_PARTICIPANTS, rounded_to)


def mcrae(others=False):
    words = [word for members in expected.MCRAE_SETS.values() for word in members]
    return vocabularies.mcrae(
        shared_file("norms/mcrae/CONCS_FEATS_concstats_brm.txt"), words, others
    )


def interference(homogeneous, heterogeneous):
    return mean_of(naming.mean_boosts(homogeneous) - naming.mean_boosts(heterogeneous))


def assert_headline(networks, related_sets, mixed_sets, quoted):
    epochs = naming.train_until_accurate(networks).epochs
    blocks = [naming.independent_blocks(networks, sets) for sets in (related_sets, mixed_sets)]
    means = mean_of(np.column_stack([epochs, *map(naming.mean_boosts, blocks)]))
    assert_quoted(means, quoted[:3], rounded_to=0.01)
    assert_quoted(bootstrap(naming.mu, *blocks), quoted[3], rounded_to=0.01)


def trained_baseline(participants, rng):
    networks = naming.SeipExtended(vocabularies.synthetic(4, 2, 1, 0), participants, rng)
    naming.train_until_accurate(networks)
    return networks


def grid_blocks(rng, **options):
    networks = naming.Oppenheim(vocabularies.grid(6), 100, rng, **options)
    naming.train(networks, 100)
    return {
        condition: naming.independent_blocks(networks, sets, cycles=4)
        for condition, sets in GRID_SETS.items()
    }


@pytest.mark.parametrize(("kind", "structure", "quoted"), expected.SYNTHETIC_HEADLINES)
def test_synthetic_headlines(kind, structure, quoted, rng):
    sets = vocabularies.consecutive_sets(structure[0])
    participants = 500 if len(sets) == 4 else 100
    networks = naming.SEIP[kind](vocabularies.synthetic(*structure), participants, rng)
    mixed = [vocabularies.random_mixed_set(sets, participants, rng) for _ in range(2)]
    assert_headline(networks, sets, mixed, quoted)


def test_sixteen_mcrae_words(rng):
    networks = naming.SeipExtended(mcrae(), 500, rng)
    assert_headline(networks, FOUR_SETS, LATIN_SETS, expected.MCRAE_HEADLINE)


def test_oppenheims_grid(rng):
    for condition, blocks in grid_blocks(rng).items():
        cycles = np.column_stack([naming.mean_boosts(cycle) for cycle in np.split(blocks, 4, 2)])
        assert_quoted(mean_of(cycles), expected.GRID_BOOSTS[condition], rounded_to=0.1)


def test_oppenheims_grid_with_more_noise(rng):
    for condition, blocks in grid_blocks(rng, noise=1.0).items():
        failures = mean_of(np.isnan(blocks).mean(axis=(1, 2)))
        assert_quoted(failures, expected.NOISY_GRID_FAILURES[condition], rounded_to=0.01)


@pytest.mark.parametrize(("structure", "epochs"), expected.STALLED_EPOCHS)
def test_stalled_learning(structure, epochs, rng):
    networks = naming.SeipModified(vocabularies.synthetic(*structure), 3, rng)
    training = naming.train_until_accurate(networks, max_epochs=600)
    assert set(training.stalled) == {epochs is not None}
    if epochs:
        assert_quoted(mean_of(training.epochs), epochs, rounded_to=5)


def test_the_modified_network_is_slow_on_real_words(rng):
    training = naming.train_until_accurate(naming.SeipModified(mcrae(), 4, rng), max_epochs=1500)
    assert_quoted(mean_of(training.epochs), expected.MCRAE_MODIFIED_EPOCHS, rounded_to=10)


def test_all_of_mcrae_needs_cross_entropy(rng):
    everything = mcrae(others=True)
    networks = naming.SeipExtended(everything, 4, rng, cross_entropy=True)
    epochs = naming.train_until_accurate(networks, max_epochs=40).epochs
    assert_quoted(mean_of(epochs), expected.ALL_MCRAE_CROSS_ENTROPY_EPOCHS, rounded_to=5)
    blocks = [naming.independent_blocks(networks, sets) for sets in (FOUR_SETS, LATIN_SETS)]
    assert interference(*blocks).value > 0
    published_rule = naming.SeipExtended(everything, 1, rng)
    assert not naming.train_until_accurate(published_rule, epochs.max()).converged.any()


@pytest.mark.parametrize(("first", "quoted"), expected.CARRIED_INTERFERENCE)
def test_order_dominates_carried_over_blocks(first, quoted, rng):
    networks = naming.SeipExtended(mcrae(), 500, rng)
    naming.train_until_accurate(networks)
    sets = {"homogeneous": FOUR_SETS, "heterogeneous": LATIN_SETS}
    order = [first, *(sets.keys() - {first})]
    blocks = {condition: naming.carried_blocks(networks, sets[condition]) for condition in order}
    assert_quoted(interference(**blocks), quoted, rounded_to=0.01)


@pytest.mark.parametrize(
    ("age", "before", "between"),
    list(
        zip(
            expected.AGES,
            expected.INTERFERENCE_BY_AGE,
            expected.RETEST_INTERFERENCE_BY_AGE,
            strict=True,
        )
    ),
)
def test_interference_fades_with_age(age, before, between, rng):
    rounded_to = 0.1 if before >= 1 else 0.01
    networks = trained_baseline(100, rng)
    retests = [naming.retested_blocks(networks, sets, age) for sets in (FOUR_SETS, LATIN_SETS)]
    assert_quoted(interference(*retests), between, rounded_to)
    naming.train(networks, age)
    blocks = [naming.independent_blocks(networks, sets) for sets in (FOUR_SETS, LATIN_SETS)]
    assert_quoted(interference(*blocks), before, rounded_to)


# The habituation values are those of the habituation family's C++ tests.


@pytest.mark.parametrize(
    ("dissimilarities", "hidden_bias", "output_bias", "quoted"),
    [
        ([1, 3, 9], -6, 0.6, [0.6, 0.600045, 1.599955]),
        ([1, 3, 9], -1, -0.1, [0.4, 0.898729, 0.9]),
        ([1, 3, 9], -1, 0.2, [0.7, 1.198729, 1.2]),
        ([6, 8, 9], -6, -0.1, [0.4, 0.898729, 0.899955]),
    ],
)
def test_the_threshold_model(dissimilarities, hidden_bias, output_bias, quoted, experiment):
    looking = habituation.threshold_looking(dissimilarities, hidden_bias, output_bias)
    assert looking == pytest.approx(quoted, abs=5e-7)
    rows = [f"{item},test,{x}" for item, x in zip(TEST_ITEMS, dissimilarities, strict=True)]
    Path("stimuli.csv").write_text("\n".join(["item,phase,x", *rows]))
    summary = experiment(
        'stimuli.file = "stimuli.csv"\n[model]\nkind = "threshold"\n'
        f"hidden_bias = {hidden_bias}\noutput_bias = {output_bias}\n"
    )("summary")[0]
    assert reported_looking(summary) == pytest.approx(looking, abs=1e-6)


@pytest.fixture
def thomas_summary(deltalab, experiment):
    """The program's summary of the minimal design, tested after 16 and 100 presentations."""

    def run(hidden, infants, seed):
        deltalab("init", "habituation", ".")
        return experiment(
            f'participants = {infants}\nseed = {seed}\nstimuli.file = "stimuli.csv"\n'
            f'model = {{ kind = "autoencoder", hidden = {hidden} }}\n'
            "procedure = { presentations = 100, earlier = 16 }\noutput.trials = false\n"
        )("summary")[0]

    return run


def reported_looking(summary, stage=""):
    return [float(summary[f"looking_at_{item}{stage}"]) for item in TEST_ITEMS]


@pytest.mark.parametrize(
    ("presentations", "stage", "looking", "biases", "distance"),
    [
        (16, "_earlier", [1.135, 1.285, 1.752], [-0.656, 1.347, 0.732, -1.758], 0.34),
        (100, "", [0.264, 1.269, 1.376], [1.764, 2.333, -1.828, -2.745], 0.82),
    ],
)
def test_thomass_network(presentations, stage, looking, biases, distance, thomas_summary):
    network = habituation.Autoencoders(4, 3, 1, habituation.WindowsTlearnGenerator(8277))
    network.familiarise(FAMILIAR_ITEMS, presentations)
    own_looking = network.looking(TEST_ITEMS.values())[0]
    assert own_looking == pytest.approx(looking, abs=5e-4)
    assert network.to_output[0, :, 0] == pytest.approx(biases, abs=5e-4)
    apart = network.hidden(TEST_ITEMS["C"]) - network.hidden(TEST_ITEMS["U"])
    assert np.linalg.norm(apart) == pytest.approx(distance, abs=5e-3)
    summary = thomas_summary(hidden=3, infants=1, seed=8277)
    # The program computes in single precision.
    assert reported_looking(summary, stage) == pytest.approx(own_looking, abs=1e-5)


def shift_estimates(hidden, infants, rng):
    """By the name of the program's summary column."""
    networks = habituation.Autoencoders(4, hidden, infants, rng)
    networks.familiarise(FAMILIAR_ITEMS, 16)
    earlier = networks.looking(TEST_ITEMS.values())
    networks.familiarise(FAMILIAR_ITEMS, 100 - 16)
    final = networks.looking(TEST_ITEMS.values())
    before, after = habituation.shift_index(earlier), habituation.shift_index(final)
    estimates = {
        "index_rises": mean_of(after > before),
        "index_crosses": mean_of((before < 0.5) & (after > 0.5)),
    }
    for stage, looking in {"_earlier": earlier, "": final}.items():
        estimates[f"shift_index{stage}"] = bootstrap(
            lambda sample: habituation.shift_index(sample.mean(axis=0)), looking
        )
        for item, times in zip(TEST_ITEMS, looking.T, strict=True):
            estimates[f"looking_at_{item}{stage}"] = mean_of(times)
    return estimates


@pytest.mark.parametrize(
    ("hidden", "earlier", "final", "shift"),
    [
        (
            3,
            [0.677, 1.212, 1.514],
            [0.130, 1.230, 1.395],
            {"index_rises": 0.91, "index_crosses": 0.30, "shift_index_earlier": 0.64},
        ),
        (
            2,
            [0.691, 1.200, 1.502],
            [0.179, 1.228, 1.398],
            {"index_rises": 0.91, "index_crosses": 0.31},
        ),
    ],
)
def test_many_autoencoders(hidden, earlier, final, shift, thomas_summary, rng):
    infants = 20_000
    estimates = shift_estimates(hidden, infants, rng)
    for stage, looking in {"_earlier": earlier, "": final}.items():
        for item, quoted in zip(TEST_ITEMS, looking, strict=True):
            estimates[f"looking_at_{item}{stage}"].assert_matches(quoted, QUOTED_INFANTS, 0.001)
    for name, quoted in shift.items():
        estimates[name].assert_matches(quoted, QUOTED_INFANTS, rounded_to=0.01)
    summary = thomas_summary(hidden, infants, seed=1)
    for name, estimate in estimates.items():
        estimate.assert_matches(float(summary[name]), infants)
