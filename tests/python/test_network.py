"""The network that is stepped from Python."""

import copy
import math

import numpy as np
import pytest
from conftest import ROOT

dl = pytest.importorskip("deltalab", reason="the wheel is not installed; scripts/test does that")

TEMPLATES = ROOT / "templates"
FOUR_WORDS = {"norms": "builtin:everyday.csv", "words": ["horse", "pig", "car", "van"]}


@pytest.fixture
def network():
    made = dl.Network(vocabulary=FOUR_WORDS, seed=1)
    made.train()
    return made


@pytest.mark.parametrize("kind", ["seip-extended", "seip-modified", "oppenheim"])
def test_it_is_the_experiments_participant(kind):
    result = dl.run(TEMPLATES / "list" / "experiment.toml", participants=3, model={"kind": kind})
    expected = result.trials[result.trials.participant == 3]
    network = dl.Network(result, participant=3)
    assert len(network.train()) == result.participants.epochs[2]
    together = network.copy().name_all(expected.word)
    singly = [network.name(word) for word in expected.word]
    assert list(together.response) == [t.response for t in singly] == list(expected.response)
    assert list(together.boosts) == [trial.boosts for trial in singly]
    np.testing.assert_allclose(together.boosts, expected.boosts, rtol=1e-4)


def test_a_trial_follows_the_delta_rule(network):
    horse = network.words.index("horse")
    before, seen = network.weights, network.inputs[horse]
    assert before.shape == (4, len(network.features))
    activation = 1 / (1 + np.exp(-before @ seen))
    assert network.name("Horse", noise=0).activation == pytest.approx(activation[horse], rel=1e-5)
    error = (np.eye(4)[horse] - activation) * activation * (1 - activation)
    np.testing.assert_allclose(network.weights - before, 0.75 * np.outer(error, seen), atol=1e-6)


def test_test_keys_hold_for_one_call(network):
    before = network.weights
    omitted = network.name("pig", learning="off", deadline=0.001)
    assert (omitted.response, omitted.correct, math.isnan(omitted.boosts)) == (None, False, True)
    np.testing.assert_array_equal(network.weights, before)
    assert network.name("pig").correct
    assert (network.weights != before).any()


def test_residual_activation_lasts_until_it_is_cleared(network):
    still = {"learning": "off", "noise": 0, "residual": 0.5}
    fresh = network.name("horse", **still)
    network.name("car", **still)
    assert network.name("horse", **still) != fresh
    network.clear_residual()
    assert network.name("horse", **still) == fresh


@pytest.mark.parametrize("duplicate", [lambda network: network.copy(), copy.copy, copy.deepcopy])
def test_a_copy_goes_on_by_itself(network, duplicate):
    twin = duplicate(network)
    first = network.name("pig")
    assert (twin.weights != network.weights).any()
    assert twin.name("pig") == first


def test_without_a_procedure_or_a_list_it_learns_every_word():
    network = dl.Network(vocabulary={"norms": "builtin:everyday.csv"})
    assert list(network.words) == dl.Vocabulary("builtin:everyday.csv").words
    assert not network.weights.any()
    assert network.name_all([]).shape == (0, 5)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda network: network.name("hors"), "horse"),
        (lambda network: network.name_all(["pig", "donkey"]), "donkey"),
        (lambda network: network.name("pig", nose=1), "test.noise"),
        (lambda network: network.train(-1), "training.epochs must be"),
        (lambda _: dl.Network(vocabulary=FOUR_WORDS, participant=0), "count from 1"),
        (lambda _: dl.Network(TEMPLATES / "synthetic" / "experiment.toml"), "cannot be swept"),
        (lambda _: dl.Network(TEMPLATES / "xor" / "experiment.toml"), "only naming"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(network, mistake, message):
    before = network.weights
    with pytest.raises(dl.InputError, match=message):
        mistake(network)
    np.testing.assert_array_equal(network.weights, before)


def test_assigning_to_the_weights_is_an_error(network):
    with pytest.raises(ValueError, match="read-only"):
        network.weights[0] = 0
