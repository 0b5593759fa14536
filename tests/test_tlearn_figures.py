"""The figures of a tlearn project show its numbers, and its headline suits its task."""

import collections
import math
import operator
import shlex
import statistics
from pathlib import Path

import pytest
from conftest import read_csv
from tlearn_projects import LETTERS, XOR, charts, column, keys, network, numbers, write

SYLLABLES = {
    "n.cf": network(4, 8, 4, context=True),
    "n.symbols": LETTERS,
    "n.data": "symbolic ba dii dii ba ba dii ba dii dii dii ba ba".replace(" ", "\n"),
}
PREDICTION = ['model.symbols = "n.symbols"', 'training.teach = "next"', "training.sweeps = 20000"]


def headline(table):
    return " ".join(table.stdout.split())


def test_error_by_position_is_that_of_the_trials(experiment, open_report):
    write(SYLLABLES)
    table = experiment(keys(*PREDICTION, 'test.by = "sequence"', "training.test_every = 5000"))
    assert [(row["kind"], row["position"]) for row in table("positions")] == [
        ("ba", "1"), ("ba", "2"), ("dii", "1"), ("dii", "2"), ("dii", "3"),
    ]  # fmt: skip
    for row in table("positions"):
        place = {"kind": row["kind"], "position": row["position"]}
        each = [numbers(table("trials"), "error", participant=p, **place) for p in (1, 2, 3)]
        expected = statistics.mean(math.hypot(*errors) / len(errors) ** 0.5 for errors in each)
        assert float(row["error"]) == pytest.approx(expected, rel=1e-5)
    drawn = charts(table.folder / "report.html")
    assert drawn["Error by position in a sequence"]["channels"]["y"]["values"] == pytest.approx(
        numbers(table("positions"), "error"), rel=1e-4
    )
    assert drawn["Error along the test"]["channels"]["y"]["values"][4] == pytest.approx(
        statistics.mean(numbers(table("trials"), "error", trial=5)), rel=1e-4
    )
    assert drawn["Test error over training"]["channels"]["series"]["levels"] == ["ba", "dii"]
    open_report(table.folder / "report.html")


def test_a_predictor_is_judged_against_what_can_be_predicted(experiment):
    write(
        {
            "n.cf": network(2, 0, 1),
            "n.data": "localist 4\n1 1 2 2",
            "n.teach": "distributed 4\n1 0 1 1",
        }
    )
    # The targets' mean is 3/4; by input it is 1/2 and 1.
    blind, least = math.sqrt(3 / 16), math.sqrt(1 / 8)
    table = experiment(keys("training.sweeps = 4000"))
    assert f"is {blind:.3f} if the input is ignored, and {least:.3f} from the present" in headline(
        table
    )
    (error,) = numbers(table("summary"), "error")
    assert headline(table).startswith(
        f"The networks have come {(blind**2 - error**2) / (blind**2 - least**2):.0%} of"
    )
    assert "every test pattern" not in table.stdout
    untrained = experiment(keys("training.sweeps = 0", "model.weight_limit = 0"))
    assert headline(untrained).startswith("The networks do no better than by ignoring the input")


def test_only_a_network_that_uses_its_memory_is_said_to(experiment):
    write(SYLLABLES)
    assert "they use earlier inputs" in headline(experiment(keys(*PREDICTION)))
    write({"n.cf": network(4, 8, 4)})
    assert "earlier inputs" not in headline(experiment(keys(*PREDICTION)))


def test_a_task_that_memory_can_solve_is_still_judged_by_that(experiment):
    write({"n.cf": network(1, 4, 1, context=True), "n.data": "distributed 4\n1 0 0 0"})
    write({"n.teach": "distributed 4\n0 1 0 0"})
    table = experiment(keys("training.sweeps = 20000", "model.learning_rate = 0.5"))
    solved = column(table("participants"), "solved").count("1")
    assert solved > 0
    assert headline(table).startswith(f"{solved} of 3 networks got every test pattern right")


def test_a_short_test_from_an_empty_context_is_explained(experiment):
    twice = "input,target\n1,0\n0,0\n1,0\n1,1\n1,1\n0,0\n0,0\n0,0\n"
    write({"n.cf": network(1, 2, 1, context=True), "p.csv": twice})
    task = ['training.data = "p.csv"', "training.sweeps = 20000", "model.learning_rate = 0.3"]
    table = experiment(keys(*task))
    assert numbers(table("error_curve"), "error")[-1] < 0.1 < numbers(table("summary"), "error")[0]
    assert "starts with an empty context" in headline(table)
    assert "empty context" not in headline(experiment(keys(*task, "training.reset_every = 8")))


def test_amounts_are_not_called_right_for_being_within_a_half(experiment):
    write(XOR | {"n.teach": "distributed 4\n0.2 0.4 0.6 0.8"})
    untrained = keys("training.sweeps = 0", "model.weight_limit = 0")
    assert "no better than by ignoring" in headline(experiment(untrained))
    assert "0 of 3 networks got every" in headline(experiment(untrained + "test.tolerance = 0.1"))


def test_a_small_network_is_drawn_with_its_weights_and_activations(experiment, open_report):
    write(XOR)
    table = experiment(keys("output.activations = true", "output.example = 2"))
    nodes = [row for row in table("example_activations") if row["role"] != "input"]
    assert numbers(nodes, "activation") == pytest.approx(
        numbers(table("activations"), "activation", participant=2)
    )
    assert numbers(table("example_activations"), "activation", node="i1") == [0, 0, 1, 1]
    drawn = charts(table.folder / "report.html")
    weights = numbers(table("example_weights"), "weight")
    assert drawn["The network, node by node"]["segments"]["weight"]["values"] == pytest.approx(
        weights, rel=1e-4
    )
    assert drawn["Activations, pattern by pattern"]["channels"]["panel"]["levels"] == [
        "item = 0 0",
        "item = 0 1",
        "item = 1 0",
        "item = 1 1",
    ]
    picture = open_report(table.folder / "report.html").locator("figure", has_text="node by node")
    for weight in weights:
        assert f"{weight:.1f}" in picture.locator("svg").text_content()


def test_a_response_that_was_right_and_goes_wrong_is_listed(experiment, open_report):
    write({"n.cf": network(2, 0, 2), "n.symbols": "MAPPINGS:\n1-2 from Past\nPast:\nwent goed"})
    write(
        {"p.csv": "item,kind,input,target\ngo,old,1 0,went\nstay,new,1 0,goed\nbe,old,0 1,went\n"}
    )
    lines = ['model.symbols = "n.symbols"', 'training = { data = "p.csv", test_every = 500 }']
    table = experiment(
        keys(
            *lines,
            'test.only.kind = "old"',
            'phases = { a.only.kind = "old", b.only.kind = "new" }',
        )
    )
    assert column(table("example_responses"), "response", item="go")[-2:] == ["went", "goed"]
    page = open_report(table.folder / "report.html")
    assert "→ goed (1500)" in page.locator("tr", has_text="went (").first.inner_text()
    assert "Participant 1 gave 'goed' for 'went'" in headline(table)
    curve = charts(table.folder / "report.html")["Accuracy over training"]
    assert curve["channels"]["piece"]["levels"] == ["a", "b"]


def test_relapses_are_listed_in_the_order_in_which_they_were_learnt(experiment, open_report):
    write({"n.cf": network(2, 0, 3), "n.symbols": "MAPPINGS:\n1-3 from Past\nPast:\nx y z"})
    write({"p.csv": "item,stage,input,target\nbe,2,0 1,x\ngo,1,1 0,y\nstay,3,1 1,z\n"})
    lines = ['model.symbols = "n.symbols"', 'training = { data = "p.csv", test_every = 1000 }']
    phases = "phases = { a.only.stage = 1, b.only.stage = [1, 2], c.only.stage = 3 }"
    table = experiment(keys(*lines, phases, "model.learning_rate = 1", "model.weight_limit = 0.01"))
    first_right = column(table("example_responses"), "item", correct=1)
    listed = open_report(table.folder / "report.html").locator("tr", has_text="→")
    items = [text.split()[0] for text in listed.all_inner_texts()]
    assert {"be", "go"} <= set(items)
    assert items == sorted(items, key=first_right.index) != sorted(items)


def test_a_lesion_between_phases_is_named_on_the_curves(experiment):
    write(XOR)
    phases = 'phases = { a = {}, cut = { sweeps = 0, lesion.nodes = "1" }, b = {} }'
    drawn = charts(experiment(keys(phases, "training.test_every = 500")).folder / "report.html")
    for title in ("Accuracy over training", "Error curve"):
        lines = drawn[title]["segments"]
        assert "cut, b" in lines["label"]["levels"]
        # One of no length would be drawn as a loop.
        assert all(map(operator.lt, lines["y"]["values"], lines["y2"]["values"]))


def test_one_network_is_not_drawn_beside_its_own_mean(experiment):
    write(XOR)
    for participants, series in [(1, 0), (2, 1)]:
        drawn = charts(experiment(keys(participants=participants)).folder / "report.html")
        assert ("series" in drawn["Error curve"]["channels"]) == series
        assert (
            drawn["Outputs by pattern"]["channels"]["series"]["levels"].count("example") == series
        )


def test_three_networks_that_are_all_right_do_not_prove_that_all_would_be(experiment):
    write(SYLLABLES)
    lower = numbers(experiment(keys(*PREDICTION))("patterns"), "accuracy_lower", accuracy=1)
    assert min(lower) == max(lower) == pytest.approx(3 / (3 + 1.96**2), abs=1e-4)  # Wilson's


def test_too_many_outputs_to_draw_leave_no_panel_short(experiment):
    patterns = "localist 100\n" + "\n".join(map(str, range(1, 101)))
    write({"n.cf": network(100, 0, 100), "n.data": patterns, "n.teach": patterns})
    drawn = charts(experiment(keys()).folder / "report.html")["Outputs by pattern"]
    panels = collections.Counter(drawn["channels"]["panel"]["values"])
    assert len(panels) == 3
    assert set(panels.values()) == {100 * len(drawn["channels"]["y"]["levels"])}
    assert max(panels.values()) < 100 * 100


@pytest.mark.parametrize(
    "flags",
    [
        "-s 700 -r 0.3 -m 0.9 -R -O -1 -H 1 -U 2",
        "-s 9000 -r 1 -m 0.8 --without-replacement -E 40 -M 0.3 --generator macos",
        "-s 100 -l start.wts",
        "-V -l start.wts --data new.data",
    ],
)
def test_the_commands_report_is_of_the_network_that_it_trained(deltalab, open_report, flags):
    write(XOR | {"new.data": "distributed 2\n0.5 0.5 1 0"})
    deltalab(*shlex.split("tlearn -f n -s 50 -S 9"))
    Path("n.50.wts").rename("start.wts")
    Path("n.0.wts").unlink()
    deltalab("tlearn", "-f", "n", "-S", 4, *flags.split(), "--report", "n.html")
    last = max(
        Path().glob("n.*.wts"), key=lambda path: int(path.name.split(".")[1]), default="start.wts"
    )
    lines = Path(last).read_text().splitlines()[3:]
    weights = [float(line) for line in lines if not line.startswith("#") and float(line) != 0]
    drawn = charts("n.html")["The network, node by node"]
    assert drawn["segments"]["weight"]["values"] == pytest.approx(weights, rel=1e-4, abs=1e-6)
    open_report("n.html")


def test_a_report_cannot_replace_a_file_of_the_project(deltalab):
    write(XOR)
    assert (
        "ends in .html" in deltalab(*shlex.split("tlearn -f n -s 9 --report n.cf"), status=2).stderr
    )


VECTORS = {
    "lines.txt": "0 0\n20 0\n1 0\n5 0\n",
    "n.data": "distributed\n4\n0 0 20 0\n1 0 5 0\n",
    "words.vec": "4 2\na 0 0\nb 20 0\nc 1 0\nd 5 0\n",
    "table.csv": '"","item","trial","x","y"\n"1",a,7,0,0\n"2",b,7,20,0\n"3",c,8,1,0\n"4",d,8,5,0\n',
    "names-last.txt": "0 0 a\n20 0 b\n1 0 c\n5 0 d\n",
    "averaged.tsv": "item\tx\ty\na\t0\t0\nb\t15\t1\nc\t1\t0\nd\t5\t0\nb\t25\t-1\n",
}


@pytest.mark.parametrize("file", VECTORS)
def test_any_file_of_vectors_can_be_clustered(deltalab, file):
    write({file: VECTORS[file], "names": "a\nb\nc\nd\n"})
    deltalab(
        "cluster",
        file,
        "-o",
        "out",
        *(["--names", "names"] if file in ("lines.txt", "n.data") else []),
    )
    assert numbers(read_csv("out/clusters.csv"), "distance") == [0, 0, 0, 0, 1, 4.5, 18]
    components = read_csv("out/components.csv")
    assert column(components, "item") == list("abcd")
    assert numbers(components, "pc1") == pytest.approx([-6.5, 13.5, -5.5, -1.5])


def test_a_probe_clusters_as_the_report_does(deltalab, experiment, open_report):
    write(XOR | {"n.cf": XOR["n.cf"] + "SPECIAL: selected=1-3"})
    expected = experiment(keys())("example_clusters")
    deltalab(*shlex.split("tlearn -f n -s 1000 -S 1"))
    write({"hidden.txt": deltalab(*shlex.split("tlearn -f n -l n.1000.wts -P --labels")).stdout})
    deltalab("cluster", "hidden.txt", "-o", "out")
    found = read_csv("out/clusters.csv")
    assert column(found, "item") == column(expected, "item")
    assert numbers(found, "distance") == pytest.approx(numbers(expected, "distance"), abs=2e-3)
    open_report("out/report.html")


def test_some_of_many_word_vectors_can_be_chosen(deltalab):
    assert (
        "choose some with --items"
        in deltalab("cluster", "builtin:pictures", "-o", "out", status=2).stderr
    )
    deltalab("cluster", "builtin:pictures", "--items", "cat, bus,dog,car", "-o", "out")
    parents = {row["item"]: row["parent"] for row in read_csv("out/clusters.csv")}
    assert parents["cat"] == parents["dog"] != parents["bus"] == parents["car"]


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("1 2 3\n4 5\n", [], "v.txt:2: this line has 2 values, but line 1 has 3"),
        ("1 2\n3 x\n", [], "v.txt:2: a value must be a number"),
        ("1 2\n3 4\n", ["--names", "names"], "names: there are 3 names, but v.txt has 2 vectors"),
        ("item,x\na,1\nb,2\nTotal,3\n", [], "v.txt:4: the last row, 'Total', looks like the sum"),
        ("1 2\n", [], "at least two items"),
        ("item,x,y\na,1,2\nb,,3\n", [], "v.txt:3: the value in column 'x' is missing"),
        (
            "item,node,activation\na,1,0.5\nb,1,0.2\n",
            [],
            "v.txt:1: this table has a row for each node",
        ),
        ("item,x\na,1\nb,2\n", ["--items", "a,z"], "no vector is called 'z'"),
        ("1\n" * 1001, [], "at most 1000 can be clustered"),
    ],
)
def test_mistakes_in_vectors(deltalab, text, flags, message):
    write({"v.txt": text, "names": "a\nb\nc\n"})
    assert message in deltalab("cluster", "v.txt", *flags, "-o", "out", status=2).stderr
