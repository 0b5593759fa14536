"""Noise and the logistic function for the Numba peer, from the libraries and made by hand.

Numba calls NumPy's generator through a pointer and cannot vectorise `exp`, so those two take most
of a trial. Someone who has profiled that writes the versions here.
"""

import math
from typing import Any

import numpy as np
from naming_work import NOISE, Floats
from numba import float32, int32, int64, njit, uint64

inlined: Any = njit(fastmath=True, error_model="numpy", inline="always")

LAYERS = 1024


def ziggurat_edges(tail: float) -> list[float]:
    """The right edges of equal-area layers under the normal curve (Marsaglia & Tsang 2000)."""
    height = math.exp(-(tail**2) / 2)
    area = tail * height + math.sqrt(math.pi / 2) * math.erfc(tail / math.sqrt(2))
    edges = [area / height, tail]
    while len(edges) <= LAYERS and (height := height + area / edges[-1]) < 1:
        edges.append(math.sqrt(-2 * math.log(height)))
    return edges


TAIL = 4.038849846109505  # where the layers close at the top of the curve
EDGES = np.array([*ziggurat_edges(TAIL)[:LAYERS], 0], np.float32)


@inlined
def next_bits(state: Any) -> Any:
    """SplitMix64."""
    state += uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return state, bits ^ (bits >> uint64(31))


@inlined
def fill_ziggurat(draws: Floats, state: Any, rng: np.random.Generator) -> Any:
    """Fills `draws` with noise, and returns the next state. `rng` serves the rare slow path."""
    filled = uint64(0)
    while filled < len(draws):
        state, bits = next_bits(state)
        layer = bits & uint64(LAYERS - 1)
        x = float32(int32(int64(bits) >> 32)) * float32(2.0**-31) * EDGES[layer]
        if abs(x) >= EDGES[layer + uint64(1)]:
            if layer == 0:
                beyond = rng.standard_exponential() / TAIL
                while 2 * rng.standard_exponential() < beyond**2:
                    beyond = rng.standard_exponential() / TAIL
                x = float32(math.copysign(TAIL + beyond, x))
            else:
                low = math.exp(-(EDGES[layer] ** 2) / 2)
                high = math.exp(-(EDGES[layer + uint64(1)] ** 2) / 2)
                if low + rng.random() * (high - low) > math.exp(-(x**2) / 2):
                    continue
        draws[filled] = float32(NOISE) * x
        filled += uint64(1)
    return state


@inlined
def fill_from_library(draws: Floats, rng: np.random.Generator) -> None:
    # NumPy's double-precision ziggurat is the faster of its two.
    for i in range(len(draws)):
        draws[i] = NOISE * rng.standard_normal()


@inlined
def apply_logistic(a: Floats, by_hand: bool) -> None:
    if not by_hand:
        for i in range(len(a)):
            a[i] = float32(1) / (float32(1) + np.exp(-a[i]))
        return
    for i in range(len(a)):
        x = min(max(-a[i], float32(-80)), float32(80))
        twos = np.rint(x * float32(1 / math.log(2)))
        rest = x - twos * float32(math.log(2))
        series = float32(1 / 24) + rest * float32(1 / 120)
        series = float32(1 / 2) + rest * (float32(1 / 6) + rest * series)
        series = float32(1) + rest * (float32(1) + rest * series)
        power = np.int32((int32(twos) + 127) << 23).view(np.float32)
        a[i] = float32(1) / (float32(1) + series * power)
