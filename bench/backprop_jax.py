"""Backpropagation in JAX: `scan` over the sweeps, and `vmap` over the networks."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from backprop_work import MOMENTUM, BackpropWork, Weights

# A batch of tiny networks runs fastest along the last axis, and while it stays in the cache.
BATCH = 500
SMALL_LAYER = 16


def trainer(work: BackpropWork, start: Weights) -> Callable[[], Weights]:
    patterns = jnp.asarray(work.patterns())

    def times(vector: Any, matrix: Any) -> Any:
        if len(vector) < SMALL_LAYER:  # XLA fuses these, but calls a library for a dot product
            return sum(value * row for value, row in zip(vector, matrix, strict=True))
        return vector @ matrix

    def sweep(state: Any, index: Any) -> tuple[Any, None]:
        (lower, lower_bias, upper, upper_bias), steps = state
        x = patterns[index]
        hidden = jax.nn.sigmoid(times(x, lower) + lower_bias)
        output = jax.nn.sigmoid(times(hidden, upper) + upper_bias)
        delta = work.learning_rate * (x - output) * output * (1 - output)
        blame = times(delta, upper.T) * hidden * (1 - hidden)
        changes = [jnp.outer(x, blame), blame, jnp.outer(hidden, delta), delta]
        steps = jax.tree.map(lambda step, change: MOMENTUM * step + change, steps, changes)
        return (jax.tree.map(jnp.add, state[0], steps), steps), None

    count = len(start[0])
    axis = -1 if count > 1 else 0
    step: Any = jax.vmap(sweep, in_axes=(axis, None), out_axes=axis) if count > 1 else sweep

    @jax.jit
    def train(layers: Any) -> Any:
        parts = [part for layer in layers for part in (layer[:, :-1], layer[:, -1])]
        parts = [jnp.moveaxis(part, 0, -1) if count > 1 else part[0] for part in parts]
        order = jnp.arange(work.sweeps) % work.pattern_count
        (parts, _), _ = jax.lax.scan(step, (parts, jax.tree.map(jnp.zeros_like, parts)), order)
        parts = [jnp.moveaxis(part, -1, 0) if count > 1 else part[None] for part in parts]
        return [jnp.concatenate([parts[at], parts[at + 1][:, None]], axis=1) for at in (0, 2)]

    batches = [[layer[at : at + BATCH] for layer in start] for at in range(0, count, BATCH)]
    compiled = train.lower(batches[0]).compile()
    return lambda: [np.vstack(layer) for layer in zip(*map(compiled, batches), strict=True)]
