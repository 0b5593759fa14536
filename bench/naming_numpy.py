"""The naming experiment in NumPy, with a batch of participants taking each trial together."""

from typing import Any

import numpy as np
from naming_work import (
    BOOST_RATE,
    CYCLES,
    LEARNING_RATE,
    MAX_EPOCHS,
    NOISE,
    Floats,
    Integers,
    NamingWork,
)

# Larger batches fall out of the cache, and smaller ones wait for the interpreter.
BATCH_BYTES = 8e6
SMALLEST_BATCH = 8


def logistic_in_place(a: Floats) -> Floats:
    np.negative(a, out=a)
    np.exp(a, out=a)
    a += 1
    return np.reciprocal(a, out=a)


class Batch:
    """Weights are participants by features by words."""

    def __init__(self, work: NamingWork) -> None:
        self.work = work
        self.inputs = work.inputs()
        self.features, self.values, _ = work.sparse_inputs()
        self.rng = np.random.Generator(np.random.SFC64(1))

    def activate(self, x: Floats, w: Floats) -> Floats:
        net: Floats = (x[:, None] @ w)[:, 0]
        net += NOISE * self.rng.standard_normal(net.shape).astype(np.float32)
        return logistic_in_place(net)

    def trial(self, w: Floats, words: Integers) -> Floats:
        """Returns the target's lead over its rivals, or NaN for an error."""
        everyone = np.arange(len(w))
        active = everyone[:, None], self.features[words]
        x, rows = self.values[words], w[active]
        a = self.activate(x, rows)
        if self.work.modified:
            x = np.maximum(self.inputs[words], logistic_in_place((w @ a[:, :, None])[:, :, 0]))
            a = self.activate(x, w)

        target = a[everyone, words]
        lead: Floats = target - (np.einsum("pi->p", a) - target) / (a.shape[1] - 1)
        lead[a.argmax(axis=1) != words] = np.nan

        error = a * -LEARNING_RATE
        error[everyone, words] += LEARNING_RATE
        if not self.work.cross_entropy:
            error *= a * (1 - a)
        change = np.einsum("pj,pi->pji", x, error)
        if self.work.modified:
            w += change
        else:
            rows += change
            w[active] = rows
        return lead

    def cycle(self, w: Floats, words: Integers) -> Floats:
        orders = self.rng.permuted(np.tile(words[:, None], len(w)), axis=0)
        return np.array([self.trial(w, order) for order in orders])

    def train(self, count: int) -> tuple[Floats, Any]:
        size, width = self.inputs.shape
        trained, w = np.zeros((2, count, width, size), np.float32)
        epochs, learners = np.zeros(count), np.arange(count)
        for epoch in range(1, MAX_EPOCHS + 1):
            errs = np.isnan(self.cycle(w, np.arange(size))).any(axis=0) & (epoch < MAX_EPOCHS)
            if errs.all():
                continue
            trained[learners[~errs]], epochs[learners[~errs]] = w[~errs], epoch
            learners, w = learners[errs], w[errs]
            if len(learners) == 0:
                break
        return trained, epochs

    def simulate(self, count: int) -> Any:
        trained, epochs = self.train(count)
        w = trained.copy()
        leads = []
        for block in self.work.blocks():
            leads.append([self.cycle(w, block) for _ in range(CYCLES)])
            changed: Any = slice(None) if self.work.modified else np.unique(self.features[block])
            w[:, changed] = trained[:, changed]
        boosts = -np.log(np.reshape(leads, (2, -1, count))) / np.log(BOOST_RATE)
        return np.column_stack([epochs, *np.nanmean(boosts, axis=1)])


def batch_size(work: NamingWork) -> int:
    return max(SMALLEST_BATCH, int(BATCH_BYTES / work.materials.values.nbytes))


def run(work: NamingWork, participants: int) -> Any:
    batch = Batch(work)
    batches = np.array_split(np.arange(participants), -(-participants // batch_size(work)))
    return np.vstack([batch.simulate(len(members)) for members in batches])
