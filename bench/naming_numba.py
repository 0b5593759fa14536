"""The naming experiment in Numba: float32, sparse inputs, and BLAS for the dense steps."""

from typing import Any

import numpy as np
from naming_work import (
    BOOST_RATE,
    CYCLES,
    LEARNING_RATE,
    MAX_EPOCHS,
    Floats,
    Integers,
    NamingWork,
)
from numba import float32, njit
from numba_maths import apply_logistic, fill_from_library, fill_ziggurat, inlined

compiled: Any = njit(fastmath=True, error_model="numpy")


@inlined
def shuffle(words: Integers, rng: np.random.Generator) -> None:
    for last in range(len(words) - 1, 0, -1):
        other = int(rng.random() * (last + 1))
        words[last], words[other] = words[other], words[last]


@compiled
def name(
    words: Integers, w: Floats, model: Any, scratch: Any, rng: np.random.Generator
) -> tuple[int, float]:
    """Names the words, and returns how many were right and the sum of their log leads."""
    features, values, counts, modified, cross_entropy, by_hand = model
    a, x, draws, state = scratch
    size = len(a)
    wanted = len(words) * size * (2 if modified else 1)
    if by_hand:
        state[0] = fill_ziggurat(draws[:wanted], state[0], rng)
    else:
        fill_from_library(draws[:wanted], rng)
    noise = draws[:wanted].reshape(len(words), -1, size)
    correct, log_leads = 0, 0.0
    for trial, word in enumerate(words):
        for i in range(size):
            a[i] = noise[trial, 0, i]
        for k in range(counts[word]):
            j, value = features[word, k], values[word, k]
            for i in range(size):
                a[i] += value * w[j, i]
        apply_logistic(a, by_hand)

        if modified:
            np.dot(w, a, x)
            apply_logistic(x, by_hand)
            for k in range(counts[word]):
                x[features[word, k]] = max(x[features[word, k]], values[word, k])
            np.dot(x, w, a)
            for i in range(size):
                a[i] += noise[trial, 1, i]
            apply_logistic(a, by_hand)

        target, total, at_least_as_active = a[word], float32(0), np.int32(0)
        for i in range(size):
            total += a[i]
            at_least_as_active = np.int32(at_least_as_active + (a[i] >= target))
        if at_least_as_active == 1:
            correct += 1
            log_leads += np.log(target - (total - target) / float32(size - 1))

        rate = float32(LEARNING_RATE)
        if cross_entropy:
            for i in range(size):
                a[i] *= -rate
            a[word] += rate
        else:
            for i in range(size):
                a[i] *= -rate * a[i] * (float32(1) - a[i])
            a[word] += rate * target * (float32(1) - target)
        for k in range(len(x) if modified else counts[word]):
            j, value = (k, x[k]) if modified else (features[word, k], values[word, k])
            for i in range(size):
                w[j, i] += value * a[i]
    return correct, log_leads


@compiled
def simulate(
    participants: int, shape: Any, model: Any, blocks: Integers, rng: np.random.Generator
) -> Any:
    features, _, counts, modified, _, _ = model
    size, width = shape
    w, trained = np.empty((width, size), np.float32), np.empty((width, size), np.float32)
    draws = np.empty(2 * size * max(size, CYCLES * blocks.shape[1]), np.float32)
    scratch = np.empty(size, np.float32), np.empty(width, np.float32), draws, np.ones(1, np.uint64)
    order, block_order = np.arange(size), np.empty((CYCLES, blocks.shape[1]), np.int64)
    results = np.zeros((participants, 3))
    for result in results:
        w.fill(0)
        while result[0] < MAX_EPOCHS:
            result[0] += 1
            shuffle(order, rng)
            if name(order, w, model, scratch, rng)[0] == size:
                break
        copy_rows(w, trained, range(width))
        for condition in range(2):
            correct, log_leads = 0, 0.0
            for block in blocks[condition * len(blocks) // 2 : (condition + 1) * len(blocks) // 2]:
                for cycle in block_order:
                    for place in range(len(block)):
                        cycle[place] = block[place]
                    shuffle(cycle, rng)
                right, leads = name(block_order.ravel(), w, model, scratch, rng)
                correct, log_leads = correct + right, log_leads + leads
                if modified:
                    copy_rows(trained, w, range(width))
                else:
                    for word in block:
                        copy_rows(trained, w, features[word, : counts[word]])
            result[1 + condition] = -log_leads / correct / np.log(BOOST_RATE)
    return results


@inlined
def copy_rows(source: Floats, target: Floats, rows: Any) -> None:
    for j in rows:
        for i in range(source.shape[1]):
            target[j, i] = source[j, i]


def run(work: NamingWork, participants: int, by_hand: bool) -> Any:
    model = (*work.sparse_inputs(), work.modified, work.cross_entropy, by_hand)
    rng = np.random.Generator(np.random.SFC64(1))
    return simulate(participants, work.materials.values.shape, model, work.blocks(), rng)
