"""The WebAssembly package, in Node.js and in Chromium. scripts/test-platforms runs these."""

import base64
import json
import re
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT
from portable.cases import CASES, assert_pinned, command_for, files_in, lay_out_inputs, template
from toolchains import WASM_PACKAGE, require, require_wasm

# With relaxed SIMD the engine fuses, unless it is kept from the processor's own instruction.
ENGINES = {
    "fusing": ("fast", ["--experimental-wasm-relaxed-simd"]),
    "without relaxed SIMD": ("exact", ["--no-experimental-wasm-relaxed-simd"]),
    "not fusing": ("exact", ["--experimental-wasm-relaxed-simd", "--no-enable-fma3"]),
}
LONG = template("xor", 1_000_000)


@pytest.fixture(scope="module", autouse=True)
def built():
    require_wasm()


def in_node(folder, requests, engine="fusing"):
    kind, flags = ENGINES[engine]
    command = ["node", *flags, Path(__file__).with_name("engine.mjs"), WASM_PACKAGE, folder]
    said = json.loads(subprocess.check_output(command, input=json.dumps(requests), text=True))
    assert said.pop("kind") == kind
    return said


@pytest.mark.parametrize("engine", ENGINES)
def test_every_engine_gives_the_pinned_tables(tmp_path, engine):
    names = ["oppenheim", "xor"] if engine == "not fusing" else CASES
    lay_out_inputs(tmp_path)
    said = in_node(tmp_path, {name: CASES[name] for name in names}, engine)
    for name in names:
        assert "error" not in said[name], name
        assert_pinned(name, files_in(tmp_path / name))


@pytest.mark.parametrize("name", ["list", "fit-folder", "design-vectors", "replicate"])
def test_the_whole_folder_is_the_programs(deltalab, tmp_path, name):
    require(PROGRAM.exists(), "the program has not been built")
    lay_out_inputs(tmp_path)
    said = in_node(tmp_path, {name: CASES[name]})[name]
    printed = deltalab(*command_for(CASES[name]), "-o", "native").stdout
    expected = files_in("native")
    del expected[".deltalab"]
    assert files_in(name) == expected
    assert said["findings"][0] in printed


def test_a_drawn_seed_is_recorded_and_the_program_rebuilds_the_result(deltalab, tmp_path):
    require(PROGRAM.exists(), "the program has not been built")
    lay_out_inputs(tmp_path)
    in_node(tmp_path, dict.fromkeys("ab", template("list", seed=None)))
    assert files_in("a")["trials.csv"] != files_in("b")["trials.csv"]
    deltalab("run", "a/run.json", "-o", "rebuilt")
    assert files_in("a").items() <= files_in("rebuilt").items()


def test_mistakes_are_input_errors_that_say_where(tmp_path):
    (tmp_path / "e.toml").write_text("seed = 1\nparticipants = -1\n")
    (tmp_path / "n.csv").write_bytes(b"word,feature\na,x\nb,\xe4\n")
    cluster = {"job": "cluster", "set": {"vectors": "N.CSV"}}
    expected = {
        "e.toml:2: participants must be": {"job": "run", "experiment": "e.toml"},
        "the file 'lost.toml' was not supplied": {"job": "run", "experiment": "lost.toml"},
        "N.CSV:3: this is not UTF-8 text": cluster,
        "not a known encoding": {**cluster, "set": {"vectors": "n.csv", "file.encoding": "x"}},
        "job must be run, fit": {"job": "walk"},
        "but not 'fre'": {"job": "fit", "fre": ["test.noise"]},
        "free must be a list": {"job": "fit", "free": "test.noise"},
        "set must be an object": {"job": "run", "set": "seed=1"},
    }
    for message, said in in_node(tmp_path, expected).items():
        assert said["error"].startswith("InputError: ")
        assert message in said["error"]


@pytest.mark.parametrize(
    ("megabytes", "message"),
    [(501, "'huge.csv' is larger than 500 MB"), (2140, "more memory than the 2 GB")],
)
def test_too_large_a_file_is_an_input_error(tmp_path, megabytes, message):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(megabytes * 1_000_000)
    keys = {"vocabulary.norms": "huge.csv", "procedure.sets": {"animals": ["horse", "pig"]}}
    error = in_node(tmp_path, {"run": {"job": "run", "set": keys}})["run"]["error"]
    assert error.startswith("InputError: ")
    assert message in error


def test_the_manuals_example_runs(tmp_path):
    (example,) = re.findall(r"```js\n(.*?)```", (ROOT / "docs/javascript.md").read_text(), re.S)
    (tmp_path / "example.mjs").write_text(example)
    (tmp_path / "deltalab").symlink_to(WASM_PACKAGE)
    printed = subprocess.check_output(["node", "example.mjs"], cwd=tmp_path, text=True)
    assert "participant,trial,block" in printed


@pytest.fixture
def in_chromium(browser, tmp_path):
    """Runs the body of an async function, which has `engine`, `files` and `request`."""
    lay_out_inputs(tmp_path)
    inputs = {name: base64.b64encode(data).decode() for name, data in files_in(tmp_path).items()}
    page = browser.new_page()

    def serve(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(**({"path": WASM_PACKAGE / name} if name else {"content_type": "text/html"}))

    page.route("**/*", serve)
    page.goto("http://localhost/")

    def run(body, request):
        script = """async ([inputs, request]) => {
          const { loadEngine } = await import("./deltalab.js");
          const engine = await loadEngine(async (name) => (await fetch(name)).arrayBuffer());
          const bytes = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
          const files = Object.fromEntries(Object.entries(inputs).map(([n, t]) => [n, bytes(t)]));
          BODY
        }"""
        return page.evaluate(script.replace("BODY", body), [inputs, request])

    yield run
    page.close()


@pytest.mark.parametrize("name", ["seip-extended", "infant-models", "macintosh", "fit-free"])
def test_chromium_gives_the_pinned_tables_with_progress(in_chromium, name):
    kind, tables, progress = in_chromium(
        """const progress = [];
        const onProgress = (task, done) => progress.push(done);
        const result = await engine.run(request, files, { onProgress });
        const tables = [...result.files].filter(([name]) => name.endsWith(".csv"));
        const texts = tables.map(([name, bytes]) => [name, new TextDecoder().decode(bytes)]);
        return [engine.kind, texts, progress];""",
        CASES[name],
    )
    assert kind == "fast"
    assert_pinned(name, {table: text.encode() for table, text in tables})
    assert min(progress) >= 0
    assert max(progress) == 1


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("{ signal: AbortSignal.timeout(200) }", "TimeoutError"),
        ("{ signal: AbortSignal.abort() }", "AbortError"),
        ("{ onProgress() { throw new RangeError(); } }", "RangeError"),
    ],
)
def test_a_job_can_be_stopped_and_the_engine_goes_on(in_chromium, options, reason):
    body = f"""const stopped = await engine.run(request, files, {options}).catch((e) => e.name);
        request.set.participants = 2;
        return [stopped, (await engine.run(request, files)).files.has("summary.csv")];"""
    assert in_chromium(body, LONG) == [reason, True]


def test_a_number_that_json_cannot_hold_is_refused(in_chromium):
    body = "request.set.seed = NaN; return engine.run(request, files).catch(String);"
    assert "seed must be a finite number" in in_chromium(body, LONG)
