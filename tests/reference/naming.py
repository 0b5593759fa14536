"""The naming networks of docs/naming.md, their training, and blocked-cyclic naming."""

import copy
from typing import NamedTuple

import numpy as np

LEARNING_RATE = 0.75
THRESHOLD = 1
STALL_EPOCHS = 30
EVERYONE = slice(None)


def logistic(net):
    return 1 / (1 + np.exp(-net))


class Networks:
    """A network for each participant. Weights are participants by features by words."""

    def __init__(self, inputs, participants, rng, *, noise, cross_entropy=False):
        self.inputs, self.rng, self.noise, self.cross_entropy = inputs, rng, noise, cross_entropy
        self.words = np.arange(len(inputs))
        self.weights = np.zeros((participants, *inputs.T.shape))
        # Each word's features, padded to one length with features that it lacks.
        self.features = np.argsort(inputs == 0)[:, : np.count_nonzero(inputs, axis=1).max()]

    def __len__(self):
        return len(self.weights)

    def copy(self, participants=EVERYONE):
        """The copy has its own weights, and goes on drawing from the same generator."""
        other = copy.copy(self)
        other.weights = self.weights[participants].copy()
        return other

    def present(self, targets):
        """The input, and an index of the weights that it reaches. Zeros are skipped for speed."""
        features = self.features[targets]
        return self.inputs[targets[:, None], features], (np.arange(len(self))[:, None], features)

    def activate(self, x, reached):
        net = np.einsum("pj,pji->pi", x, self.weights[reached])
        return logistic(net + self.rng.normal(0, self.noise, net.shape))

    def trial(self, targets):
        """Each participant names a picture and learns. Returns boosts, or NaN if not correct."""
        x, reached = self.present(targets)
        a = self.activate(x, reached)
        error = (self.words == targets[:, None]) - a
        delta = error if self.cross_entropy else a * (1 - a) * error
        self.weights[reached] += np.einsum("pj,pi->pji", x, LEARNING_RATE * delta)

        winner = a.max(axis=1)
        rivals = (a.sum(axis=1) - winner) / (len(self.words) - 1)
        boosts = np.log(THRESHOLD / (winner - rivals)) / np.log(self.boost_rate)
        return np.where((a.argmax(axis=1) == targets) & (boosts <= self.deadline), boosts, np.nan)

    def cycle(self, words):
        """One set for all, or a set each, in random order. Returns participants by trials."""
        orders = self.rng.permuted(np.broadcast_to(words, (len(self), words.shape[-1])), axis=1)
        return np.column_stack([self.trial(targets) for targets in orders.T])


class Oppenheim(Networks):
    boost_rate, deadline = 1.01, 100

    def __init__(self, values, participants, rng, noise=0.5):
        super().__init__((values != 0).astype(float), participants, rng, noise=noise)


class SeipExtended(Networks):
    boost_rate, deadline = 1.06, np.inf

    def __init__(self, values, participants, rng, **options):
        inputs = values / np.linalg.norm(values, axis=1, keepdims=True)
        super().__init__(inputs, participants, rng, noise=0.03, **options)


class SeipModified(SeipExtended):
    def present(self, targets):
        """Activation spreads back from the words, so that every feature is active."""
        first_pass = self.activate(*super().present(targets))
        spread = logistic(np.einsum("pi,pji->pj", first_pass, self.weights))
        return np.maximum(self.inputs[targets], spread), EVERYONE


SEIP = {"seip-extended": SeipExtended, "seip-modified": SeipModified}


class Training(NamedTuple):
    epochs: np.ndarray
    converged: np.ndarray
    stalled: np.ndarray


def train(networks, epochs):
    for _ in range(epochs):
        networks.cycle(networks.words)


def train_until_accurate(networks, max_epochs=5000):
    """Each participant stops after its own first epoch without an error."""
    epochs, best, best_epoch = np.zeros((3, len(networks)), int)
    stalled = np.zeros(len(networks), bool)
    for epoch in range(1, max_epochs + 1):
        learning = np.flatnonzero(best < len(networks.words))
        if len(learning) == 0:
            break
        learners = networks.copy(learning)
        correct = np.isfinite(learners.cycle(networks.words)).sum(axis=1)
        networks.weights[learning], epochs[learning] = learners.weights, epoch
        best_epoch[learning[correct > best[learning]]] = epoch
        best[learning] = np.maximum(best[learning], correct)
        stalled |= epochs - best_epoch >= STALL_EPOCHS
    return Training(epochs, best == len(networks.words), stalled)


def block(networks, words, cycles=6):
    """Participants by trials. The networks keep what they learn."""
    return np.hstack([networks.cycle(words) for _ in range(cycles)])


def carried_blocks(networks, sets, cycles=6):
    """Participants by blocks by trials, all on the same networks."""
    return np.stack([block(networks, words, cycles) for words in sets], axis=1)


def independent_blocks(networks, sets, cycles=6):
    """Participants by blocks by trials, each block on its own copy of the networks."""
    return np.stack([block(networks.copy(), words, cycles) for words in sets], axis=1)


def retested_blocks(networks, sets, ageing):
    """As independent_blocks, but each copy has named its set and then been trained further."""
    retests = []
    for words in sets:
        own = networks.copy()
        block(own, words)
        train(own, ageing)
        retests.append(block(own, words))
    return np.stack(retests, axis=1)


def mean_boosts(blocks):
    """Each participant's mean over correct trials."""
    return np.nanmean(blocks, axis=(1, 2))


def mu(homogeneous, heterogeneous):
    """The slope of the mean heterogeneous curve over that of the homogeneous one."""

    def slope(blocks):
        curve = np.nanmean(blocks, axis=(0, 1))
        return np.polyfit(np.arange(len(curve)), curve, 1)[0]

    return slope(heterogeneous) / slope(homogeneous)
