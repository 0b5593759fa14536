"""The R package: R CMD check, which runs its own tests, and what those cannot reach."""

import os
import re
import shutil
import signal
import subprocess
import time

import pytest
from conftest import PROGRAM, ROOT
from manual import BLOCK
from toolchains import require

PACKAGE = ROOT / "r"
NEEDED = ["jsonlite", "knitr", "processx", "ps", "rmarkdown", "testthat", "tibble", "withr"]


def call(*command, cwd, env):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    require(shutil.which("R"), "R is not installed; Debian calls it r-base-core")
    require(shutil.which("pandoc"), "pandoc is not installed")
    folder = tmp_path_factory.mktemp("r")
    # The check would otherwise ask the package repositories about cycles of dependencies.
    (folder / "src/contrib").mkdir(parents=True)
    (folder / "src/contrib/PACKAGES").touch()
    (folder / "Rprofile").write_text(f'options(repos = c(CRAN = "{folder.as_uri()}"))\n')
    env = os.environ | {"DELTALAB_PROGRAM": str(PROGRAM), "R_PROFILE_USER": f"{folder}/Rprofile"}
    # Compiling R code takes longer than it saves in such short runs.
    env |= {"R_COMPILE_PKGS": "0", "R_ENABLE_JIT": "0"}
    present = call("Rscript", "-e", "cat(.packages(TRUE))", cwd=folder, env=env).split()
    missing = [f"r-cran-{name}" for name in NEEDED if name not in present]
    require(not missing, f"R lacks what Debian calls {', '.join(missing)}")
    return env


@pytest.fixture(scope="module")
def installed(environment, tmp_path_factory):
    """An environment in which R has the package, installed from the clone as the manual says."""
    library = tmp_path_factory.mktemp("library")
    libraries = filter(None, [str(library), environment.get("R_LIBS")])
    env = environment | {"R_LIBS": os.pathsep.join(libraries)}
    install = 'install.packages("r", repos = NULL, type = "source")'
    call("Rscript", "-e", install, cwd=ROOT, env=env)
    assert (library / "deltalab").is_dir()
    return env


def test_the_package_has_the_version_of_the_program(deltalab):
    version = re.search(r"^Version: (.+)$", (PACKAGE / "DESCRIPTION").read_text(), re.MULTILINE)
    assert deltalab("--version").stdout.split() == ["deltalab", version[1]]


def test_the_package_passes_r_cmd_check(environment, tmp_path):
    call("R", "CMD", "build", PACKAGE, cwd=tmp_path, env=environment)
    (archive,) = tmp_path.glob("deltalab_*.tar.gz")
    # The build has just run the vignette.
    options = ["--no-manual", "--no-vignettes"]
    log = call("R", "CMD", "check", *options, archive, cwd=tmp_path, env=environment)
    assert "Status: OK" in log, log
    tests = (tmp_path / "deltalab.Rcheck/tests/testthat.Rout").read_text()
    assert re.search(r"FAIL 0 \| WARN 0 \| SKIP 0 \| PASS [1-9]", tests), tests


def test_the_examples_of_the_manual_run(installed, tmp_path):
    blocks = BLOCK.findall((ROOT / "docs/r.md").read_text())
    script = "".join(text for language, _, text in blocks if language == "r")
    (tmp_path / "manual.R").write_text(script)
    assert "semantic interference" in call("Rscript", "manual.R", cwd=tmp_path, env=installed)


def test_interrupting_r_stops_the_program(installed, tmp_path):
    script = """
        tryCatch(
          deltalab::run(vocabulary.grid = list(rows = 3, columns = 3), participants = 1e8,
                        output.trials = FALSE, threads = 1, folder = "long"),
          interrupt = function(cause) cat("children:", length(ps::ps_children(ps::ps_handle())))
        )
    """
    (tmp_path / "long.R").write_text(script)
    r = subprocess.Popen(["Rscript", "long.R"], cwd=tmp_path, env=installed, stdout=subprocess.PIPE)
    try:
        deadline = time.monotonic() + 60
        while not (tmp_path / "long.partial").exists():
            assert r.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.05)
        r.send_signal(signal.SIGINT)  # to R alone, as RStudio's stop button does
        assert r.communicate(timeout=30)[0] == b"children: 0"
    finally:
        r.kill()
