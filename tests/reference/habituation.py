"""The two models of docs/habituation.md."""

import numpy as np

LEARNING_RATE = 0.3
MOMENTUM = 0.9
TEMPERATURE = 0.3


def logistic(net):
    return 1 / (1 + np.exp(-net))


def threshold_looking(dissimilarity, hidden_bias, output_bias):
    return logistic((np.asarray(dissimilarity) + hidden_bias) / TEMPERATURE) + output_bias


def with_bias(activations):
    return np.insert(activations, 0, 1, axis=1)


def layer(weights, inputs):
    """tlearn clips the net input."""
    return logistic(np.einsum("pij,pj->pi", weights, with_bias(inputs)).clip(-10, 10))


class Autoencoders:
    """A network for each infant. Weights are infants by receivers by senders, the bias first."""

    def __init__(self, features, hidden, infants, rng):
        self.rng, self.infants = rng, infants
        self.to_hidden = rng.uniform(-1, 1, (infants, hidden, 1 + features))
        self.to_output = rng.uniform(-1, 1, (infants, features, 1 + hidden))
        self.to_output[:, :, 0] = rng.uniform(-0.1, 0.1, (infants, features))
        self.steps = [np.zeros_like(self.to_hidden), np.zeros_like(self.to_output)]

    def learn(self, x):
        hidden = layer(self.to_hidden, x)
        output = layer(self.to_output, hidden)
        output_delta = (x - output) * output * (1 - output)
        blame = np.einsum("pi,pij->pj", output_delta, self.to_output[:, :, 1:])
        hidden_delta = blame * hidden * (1 - hidden)
        layers = [(self.to_hidden, hidden_delta, x), (self.to_output, output_delta, hidden)]
        for step, (weights, delta, inputs) in zip(self.steps, layers, strict=True):
            step *= MOMENTUM
            step += LEARNING_RATE * np.einsum("pi,pj->pij", delta, with_bias(inputs))
            weights += step

    def familiarise(self, items, presentations):
        """Items are drawn with replacement."""
        for _ in range(presentations):
            self.learn(items[self.rng.integers(len(items), size=self.infants)])

    def hidden(self, item):
        return layer(self.to_hidden, np.tile(item, (self.infants, 1)))

    def looking(self, items):
        """Infants by items: the root of the summed squared error."""
        errors = [item - layer(self.to_output, self.hidden(item)) for item in items]
        return np.linalg.norm(errors, axis=2).T


def shift_index(looking):
    """The last axis holds looking at the correlated, uncorrelated and novel items."""
    correlated, uncorrelated, novel = looking.T
    return (uncorrelated - correlated) / (novel - correlated)


class WindowsTlearnGenerator:
    """The C standard's sample rand(), for the one network that a published seed stands for."""

    def __init__(self, seed):
        self.state = seed

    def draws(self, shape):
        values = np.zeros(shape, int)
        for index in np.ndindex(shape):
            self.state = (self.state * 1103515245 + 12345) % 2**32
            values[index] = (self.state >> 16) % 32768
        return values

    def uniform(self, low, high, size):
        return low + (high - low) * self.draws(size) / 32767

    def integers(self, count, size):
        return self.draws(size) * count // 32768
