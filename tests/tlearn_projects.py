"""Small tlearn projects that several test files share."""

import json
from pathlib import Path

from chart_files import chart_json


def write(files):
    for name, text in files.items():
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def network(inputs, hidden, outputs, *, context=False):
    """A .cf file. The outputs follow the hidden nodes, and any context nodes follow those."""
    last = hidden + outputs
    lines = [
        f"NODES: nodes={last + hidden * context} inputs={inputs} outputs={outputs}",
        f"output nodes are {hidden + 1}-{last}",
        f"CONNECTIONS: 1-{last} from 0",
        f"1-{hidden or last} from i1-i{inputs}",
    ]
    if hidden:
        lines.append(f"{hidden + 1}-{last} from 1-{hidden}")
    if context:
        copies = f"{last + 1}-{last + hidden}"
        lines.append(f"{copies} from 1-{hidden} = 1. & 1. fixed one-to-one")
        lines.append(f"1-{hidden} from {copies} SPECIAL: linear={copies}")
    return "\n".join(lines) + "\n"


def keys(*lines, participants=3):
    """An experiment on the project n."""
    start = [f"participants = {participants}", "seed = 1", 'model.kind = "tlearn"']
    return "\n".join([*start, 'model.project = "n"', *lines]) + "\n"


def column(rows, name, /, **wanted):
    return [row[name] for row in rows if all(row[key] == str(v) for key, v in wanted.items())]


def numbers(rows, name, /, **wanted):
    return [float(cell) for cell in column(rows, name, **wanted)]


def charts(report):
    """Each chart's description, by its title."""
    return {title: json.loads(chart) for title, chart in chart_json(report).items()}


LETTERS = "b 1 1 0 0\nd 1 0 1 0\na 0 1 0 0\ni 0 0 1 0\n"
XOR = {
    "n.cf": network(2, 3, 1),
    "n.data": "distributed 4\n0 0\n0 1\n1 0\n1 1\n",
    "n.teach": "distributed 4\n0\n1\n1\n0\n",
}
