"""The lme4 script, in R itself."""

import os
import shutil
import subprocess

import pytest
from conftest import PROGRAM, read_csv
from toolchains import require


@pytest.fixture(scope="module", autouse=True)
def require_lme4():
    require(shutil.which("Rscript"), "R is not installed")
    loading = subprocess.run(["Rscript", "-e", "library(lme4)"], capture_output=True)
    require(loading.returncode == 0, "R has no lme4; Debian calls it r-cran-lme4")


@pytest.fixture
def analyse(deltalab):
    deltalab("init", "lme4")

    def run(*arguments):
        path = f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"
        command = ["Rscript", "lme4/analyse.R", *arguments]
        return subprocess.run(
            command, capture_output=True, text=True, env=os.environ | {"PATH": path}
        )

    return run


@pytest.mark.parametrize(
    ("template", "term", "measure"),
    [("blocked-cyclic", "related", "interference"), ("continuous", "position", "slope")],
)
def test_the_fixed_effect_is_the_one_that_deltalab_reports(
    deltalab, analyse, template, term, measure
):
    deltalab("init", template, "my study")
    results = "it's $(touch hit) here"
    done = analyse("my study/experiment.toml", results)
    assert done.returncode == 0, done.stderr
    effect = next(row for row in read_csv(f"{results}/fixed_effects.csv") if row[""] == term)
    (summary,) = read_csv(f"{results}/summary.csv")
    lower, upper = (float(summary[f"{measure}_{end}"]) for end in ("lower", "upper"))
    assert 0 < lower < float(effect["Estimate"]) < upper
    assert not os.path.exists("hit")


def test_a_sweep_is_not_pooled_silently(deltalab, analyse):
    deltalab("init", "lme4", "swept")
    with open("swept/experiment.toml", "a") as file:
        file.write('[sweep]\n"model.noise" = [0.03, 0.1]\n')
    done = analyse("swept/experiment.toml")
    assert done.returncode != 0
    assert "swept keys" in done.stderr
