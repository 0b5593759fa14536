"""Backpropagation in FANN's float library. One call runs all of a network's sweeps in C."""

import ctypes
import time
from ctypes import c_char_p, c_float, c_uint, c_void_p
from pathlib import Path

import numpy as np
from backprop_work import MOMENTUM, BackpropWork, Weights

fann = ctypes.CDLL("libfloatfann.so.2")
for maker in (
    fann.fann_create_standard,
    fann.fann_create_from_file,
    fann.fann_read_train_from_file,
):
    maker.restype = c_void_p

SIGMOID, INCREMENTAL, LINEAR_ERROR = 3, 0, 0
CONNECTION = np.dtype([("source", np.uint32), ("node", np.uint32), ("weight", np.float32)])
WEIGHTS_HEADING = "connections (connected_to_neuron, weight)="


class Fann:
    """Starting weights go through FANN's files, because its setters take quadratic time."""

    def __init__(self, work: BackpropWork, folder: Path) -> None:
        self.work = work
        self.file = folder / "fann.net"
        network = c_void_p(fann.fann_create_standard(c_uint(3), *map(c_uint, work.sizes)))
        fann.fann_set_activation_function_hidden(network, SIGMOID)
        fann.fann_set_activation_function_output(network, SIGMOID)
        fann.fann_set_training_algorithm(network, INCREMENTAL)
        fann.fann_set_train_error_function(network, LINEAR_ERROR)
        fann.fann_set_learning_rate(network, c_float(work.learning_rate))
        fann.fann_set_learning_momentum(network, c_float(MOMENTUM))
        fann.fann_save(network, c_char_p(bytes(self.file)))
        self.settings = self.file.read_text().partition(WEIGHTS_HEADING)[0]
        self.connections = np.empty(work.connections, CONNECTION)
        self.read_connections(network)

        # Enough passes in one call that the call costs nothing.
        passes = work.sweeps // work.pattern_count if work.connections < 1000 else 1
        rows = np.repeat(np.tile(work.patterns(), (passes, 1)), 2, axis=0)
        heading = f"{len(rows) // 2} {work.inputs} {work.inputs}"
        np.savetxt(folder / "fann.data", rows, "%.2f", header=heading, comments="")
        self.data = c_void_p(fann.fann_read_train_from_file(c_char_p(bytes(folder / "fann.data"))))
        self.calls = work.sweeps // work.pattern_count // passes

    def read_connections(self, network: c_void_p) -> None:
        """And destroys the network."""
        fann.fann_get_connection_array(network, c_void_p(self.connections.ctypes.data))
        fann.fann_destroy(network)

    def load(self, start: Weights, member: int) -> c_void_p:
        weights = np.concatenate([layer[member].T.ravel() for layer in start])
        pairs = zip(self.connections["source"].tolist(), weights.tolist(), strict=True)
        listed = "".join(f"({source}, {weight:.9e}) " for source, weight in pairs)
        self.file.write_text(f"{self.settings}{WEIGHTS_HEADING}{listed}\n")
        return c_void_p(fann.fann_create_from_file(c_char_p(bytes(self.file))))

    def train(self, start: Weights) -> tuple[float, Weights]:
        """The processor time of the training alone, and the weights that it leaves."""
        final = [np.empty_like(layer) for layer in start]
        seconds = 0.0
        for member in range(len(start[0])):
            network = self.load(start, member)
            began = time.process_time()
            for _ in range(self.calls):
                fann.fann_train_epoch(network, self.data)
            seconds += time.process_time() - began
            self.read_connections(network)
            parts = np.split(self.connections["weight"], [start[0][0].size])
            for layer, part in zip(final, parts, strict=True):
                layer[member] = part.reshape(layer[member].T.shape).T
        return seconds, final
