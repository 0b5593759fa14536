"""The rules of docs/architecture.md, checked on the sources and the built libraries."""

import json
import re
import subprocess

import pytest
from conftest import PROGRAM, ROOT

SOURCE = ROOT / "src"
GENERAL = ["core", "page", "fitting", "claims", "formats"]
FAMILIES = [f"families/{folder.name}" for folder in sorted((SOURCE / "families").iterdir())]
BELOW_THE_HOST = [*GENERAL, "backprop", "lexicon", "bundled", *FAMILIES, "jobs"]
# Files, threads, the clock, chance, the environment and the terminal.
SYSTEM_CALL = re.compile(
    r"(f?open|f?write|f?read|l?stat|rename|access|getrlimit|getenv|isatty|time|f?printf|puts)(64)?$"
    r"|pthread_create|std::thread::|std::random_device|_clock::now|basic_[io]?fstream|std::cerr"
    r"|std::filesystem::(?!__cxx11::(path|filesystem_error)\b|hash_value)"
)


def system_calls(layer):
    library = PROGRAM.parent / "src" / layer / f"libdeltalab_{layer.split('/')[-1]}.a"
    if not library.exists():
        pytest.skip("the program is not in its build folder")
    command = ["nm", "--undefined-only", "--demangle", "--format=just-symbols", library]
    symbols = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [symbol for symbol in symbols.splitlines() if SYSTEM_CALL.match(symbol)]


@pytest.mark.parametrize("layer", BELOW_THE_HOST)
def test_only_the_host_touches_the_system(layer):
    assert system_calls(layer) == []


def test_the_check_sees_the_hosts_calls():
    assert {"fopen", "getrlimit"} <= set(system_calls("host"))


@pytest.mark.parametrize("layer", ["core", "page", "fitting"])
def test_general_layers_name_no_family(layer, deltalab):
    families = json.loads(deltalab("keys", "--json").stdout)["families"]
    names = [family["name"] for family in families]
    names += [model["name"] for family in families for model in family["models"]]
    # "threshold" is also a plain word.
    words = [*(name for name in names if name != "threshold"), "boosts", "infant", "interference"]
    pattern = re.compile("|".join(words), re.IGNORECASE)
    for file in (SOURCE / layer).rglob("*.*"):
        assert pattern.findall(file.read_text(encoding="utf-8")) == [], file


def test_models_describe_themselves_as_json(deltalab):
    families = json.loads(deltalab("keys", "--json").stdout)["families"]
    models = {model["name"]: model for family in families for model in family["models"]}
    assert all(model["citation"] and model["measures"][0]["name"] for model in models.values())
    keys = {key["key"]: key for key in models["oppenheim"]["keys"]}
    rate = keys["model.learning_rate"]
    assert (rate["accepts"], rate["default"], rate["search"]) == (["number"], 0.75, [0.1, 5])
    assert keys["model.deadline"]["choices"] == ["none"]
    assert models["oppenheim"]["defaults"]["model.noise"] == 0.5
    assert "model.learning_rate" not in [key["key"] for key in models["threshold"]["keys"]]
