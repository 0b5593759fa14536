"""A stepped tlearn network is the participant that `run` simulates."""

import math

import numpy as np
import pandas as pd
import pytest
from tlearn_projects import LETTERS, XOR, network, write

dl = pytest.importorskip("deltalab", reason="the wheel is not installed; scripts/test does that")

EXPERIMENT = {
    "seed": 1,
    "participants": 3,
    "model": {"kind": "tlearn", "project": "n", "momentum": 0.5},
    "training": {"sweeps": 300, "order": "shuffled"},
    "output": {"weights": True, "activations": True},
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(XOR)


def of(table, **wanted):
    """Those rows, without those columns."""
    rows = table[(table[list(wanted)] == pd.Series(wanted)).all(axis=1)]
    return rows.drop(columns=list(wanted)).reset_index(drop=True)


@pytest.mark.filterwarnings("ignore:The report and its tables show the first 10,000 weights")
@pytest.mark.parametrize("hidden", [3, 140])
def test_training_in_pieces_and_in_a_copy_gives_the_runs_participant(hidden):
    write({"n.cf": network(2, hidden, 1, context=True)})
    result = dl.run(EXPERIMENT)
    first = dl.TlearnNetwork(EXPERIMENT, participant=3)
    first.train(101)
    first.test()
    first.respond([1, 0])
    for net in (first.copy(), first):
        net.train(199)
        assert net.sweeps == 300
        pd.testing.assert_frame_equal(net.weights, of(result.weights, participant=3))
        pd.testing.assert_frame_equal(net.test(), of(result.trials, participant=3))
    expected = of(result.activations, participant=3)["activation"].to_numpy()
    assert np.array_equal(first.activations().to_numpy().ravel(), expected)


def test_phases_and_lesions_are_those_of_the_run():
    hurt = {"stop_below": 0.52, "lesion": {"nodes": "1-3", "share": 0.34}}
    phases = {"hurt": hurt, "relearn": {"only": {"pattern": "2-4"}}}
    result = dl.run(EXPERIMENT, phases=phases)
    net = dl.TlearnNetwork(EXPERIMENT, phases=phases, participant=2)
    assert net.phases == ("hurt", "relearn")
    assert net.train()["sweep"].iloc[-1] == of(result.participants, participant=2)["sweeps"][0]
    assert list(net.lesion()["node"]) == list(of(result.lesions, participant=2)["node"])
    net.enter("relearn")
    net.train()
    pd.testing.assert_frame_equal(net.weights, of(result.weights, participant=2, phase="relearn"))


def test_learning_pattern_by_pattern_is_training():
    write(
        {"n.cf": network(4, 3, 4, context=True), "n.symbols": LETTERS, "n.data": "symbolic\nbadii"}
    )
    changes = {
        "model": {"symbols": "n.symbols"},
        "training": {"teach": "next", "order": "sequential"},
    }
    trained, taught = (dl.TlearnNetwork(EXPERIMENT, **changes) for _ in range(2))
    trained.train(500)
    for _ in range(100):
        taught.learn("b", [0, 1, 0, 0])
        taught.learn("adii", "diib")
    pd.testing.assert_frame_equal(taught.weights, trained.weights)
    taught.respond("i")
    taught.reset()
    said = [taught.respond(letter) for letter in "badii"]
    assert [each.response for each in said] == list(trained.test()["response"])
    assert list(said[2].outputs) == list(trained.activations().iloc[2][["4", "5", "6", "7"]])


def test_a_sweep_by_hand():
    write({"n.cf": network(2, 0, 1)})
    net = dl.TlearnNetwork(EXPERIMENT)
    net.weights = [0, 1, -1]
    done = net.learn([1, 0], [0])
    output = 1 / (1 + math.exp(-1))
    assert done.outputs["1"] == done.error == pytest.approx(output)
    step = -0.1 * output * output * (1 - output)
    assert list(net.weights["weight"]) == pytest.approx([step, 1 + step, -1])


def test_weights_can_be_edited_saved_and_loaded():
    net = dl.TlearnNetwork(EXPERIMENT)
    net.train(50)
    net.lesion(connections="4 from 1")
    edited = net.weights.assign(weight=range(13))
    net.weights = edited.iloc[::-1]
    assert list(net.weights["weight"]) == [*range(10), 0, 11, 12]
    net.save_weights("own.wts")
    for weights in ("own.wts", net.weights):
        loaded = dl.TlearnNetwork(EXPERIMENT, model={"weights": weights})
        pd.testing.assert_frame_equal(loaded.weights, net.weights)


def test_a_data_frame_stands_for_data_and_teach():
    frame = pd.DataFrame(
        {"in_a": [0, 0, 1, 1], "in_b": [False, True, False, True], "target": [0.0, 1, 1, 0]}
    )
    frame = frame.set_axis(pd.Index(list("wxyz"), name="item"))
    result = dl.run(EXPERIMENT, training={"data": frame})
    pd.testing.assert_frame_equal(result.weights, dl.run(EXPERIMENT).weights)
    assert list(result.outputs["item"]) == list("wxyz")
    net = dl.TlearnNetwork(EXPERIMENT)
    assert list(net.test(data=frame[:2])["item"]) == ["w", "x"]
    assert list(net.test(data=frame[2:])["item"]) == ["y", "z"]
    again = dl.run(
        EXPERIMENT,
        model={"weights": result.weights},
        training={"sweeps": 0, "order": None},
        **{"model.momentum": None},
    )
    pd.testing.assert_frame_equal(again.weights, result.weights)


def test_hidden_states_can_be_clustered():
    net = dl.TlearnNetwork(EXPERIMENT)
    net.train()
    hidden = net.activations()[["1", "2", "3"]]
    expected = dl.run(EXPERIMENT).example_clusters
    pd.testing.assert_frame_equal(dl.cluster(hidden).clusters, expected)
    pd.testing.assert_frame_equal(dl.cluster(hidden.to_numpy(), hidden.index).clusters, expected)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda net: net.respond([1, 0, 1]), "3 numbers for the network's 2 inputs"),
        (lambda net: net.respond("b"), "symbols need a translation table"),
        (lambda net: net.train(-1), "sweeps must be from 0"),
        (lambda net: net.train(1.5), "sweeps must be a whole number"),
        (lambda net: net.lesion(), "nothing to lesion"),
        (lambda net: net.enter("late"), "there is no phase 'late'"),
        (lambda net: setattr(net, "weights", [1, 2]), "has 13 weights, not 2"),
        (lambda net: setattr(net, "weights", net.weights[1:]), "one row for each"),
        (lambda _: dl.Network(EXPERIMENT), "use TlearnNetwork"),
    ],
)
def test_mistakes(action, message):
    with pytest.raises(dl.InputError, match=message):
        action(dl.TlearnNetwork(EXPERIMENT))
