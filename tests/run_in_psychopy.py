"""Runs a design through PsychoPy's own data classes, as a script from its Builder does.

    python run_in_psychopy.py DESIGN TIMES.json OUTPUT

TIMES.json has, for each list, the milliseconds of each trial; null is no response.
"""

import json
import sys
from pathlib import Path

from psychopy import data


def loop(experiment, name, conditions, method):
    trials = data.TrialHandler2(
        name=name,
        nReps=1,
        method=method,
        extraInfo=experiment.extraInfo,
        trialList=data.importConditions(str(conditions)),
        seed=1,
    )
    experiment.addLoop(trials)
    return trials


def show_message(experiment, name):
    experiment.addData(f"{name}.keys", "space")
    experiment.addData(f"{name}.rt", 2.5)
    experiment.nextEntry()


def run_session(design, number, times, output):
    info = {"participant": f"P{number:02}", "session": "001", "list": str(number)}
    experiment = data.ExperimentHandler(
        name="naming",
        extraInfo=info,
        savePickle=False,
        dataFileName=str(output / f"{info['participant']}_naming"),
    )
    show_message(experiment, "welcome")
    for _ in loop(experiment, "learning", design / "familiarisation.csv", "random"):
        show_message(experiment, "next_picture")
    show_message(experiment, "instructions")
    trials = loop(experiment, "trials", design / f"lists/participant_{number}.csv", "sequential")
    for _, time in zip(trials, times, strict=True):
        # A keyboard component records no time where there is no response.
        trials.addData("key_resp.keys", None if time is None else "space")
        if time is not None:
            trials.addData("key_resp.rt", time / 1000)
        experiment.nextEntry()
    experiment.close()


if __name__ == "__main__":
    design, times_file, output = map(Path, sys.argv[1:])
    output.mkdir()
    for number, times in json.loads(times_file.read_text()).items():
        run_session(design, int(number), times, output)
