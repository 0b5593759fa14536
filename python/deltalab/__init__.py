"""Psychology experiments on simulated participants that learn by error correction."""

from deltalab import _core
from deltalab._core import InputError
from deltalab._embed import embed
from deltalab._jobs import cluster, design, fit, init, replicate, run
from deltalab._network import Network, Trial
from deltalab._result import Chart, Result
from deltalab._tlearn_network import Presentation, TlearnNetwork
from deltalab._vocabulary import Vocabulary
from deltalab._watching import DeltalabWarning

InputError.__module__ = DeltalabWarning.__module__ = __name__  # as tracebacks show them
__version__ = _core.version()
__all__ = [
    "Chart",
    "DeltalabWarning",
    "InputError",
    "Network",
    "Presentation",
    "Result",
    "TlearnNetwork",
    "Trial",
    "Vocabulary",
    "cluster",
    "design",
    "embed",
    "fit",
    "init",
    "replicate",
    "run",
]
